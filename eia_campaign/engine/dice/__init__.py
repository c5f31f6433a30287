"""Rolling dice, proving that the rolls were fair, and measuring luck."""
