"""The pages of the club's other games."""
