"""The migrations of the variants' tables."""
