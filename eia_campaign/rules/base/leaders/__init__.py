"""Leaders: when they serve, what they can command, and how they are lost."""
