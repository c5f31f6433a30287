"""What happens while nobody is looking: deadlines, the sweep that fires them, and notices."""

SWEEP_EVERY, BACKUP_CHECK_EVERY = 3, 600  # seconds
