"""The French bot for solitaire Congress of Vienna: one module for each step of its turn."""
