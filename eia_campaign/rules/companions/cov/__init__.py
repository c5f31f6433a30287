"""Congress of Vienna: optional rules 15.7 to 15.17, and the French bot."""
