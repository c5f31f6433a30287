"""The console, and the other pages that only the game master opens."""
