"""Minor countries: who holds them, war on them, and what they are worth."""
