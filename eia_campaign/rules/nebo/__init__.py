"""The NEBO group's house rules."""
