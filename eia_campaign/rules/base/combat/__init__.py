"""Battles, sieges and sea fights, whether fought here or recorded from the table."""
