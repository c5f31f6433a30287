"""Months and their phases, values that change by date, and starting in the middle of a game."""
