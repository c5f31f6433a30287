"""The lands of the board, and who holds them."""
