"""The migrations of schedules, deadlines and standing orders."""
