"""The migrations of channels and notices."""
