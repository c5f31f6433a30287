"""What happens while nobody is looking: deadlines, the sweep that fires them, and notices."""

SWEEP_EVERY = 3  # seconds
BACKUP_CHECK_EVERY = 600  # seconds
