"""People: their accounts, their seats, and the links that let them in."""
