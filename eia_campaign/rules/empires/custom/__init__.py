"""What a group's own rule is made of, and how it reads in words."""
