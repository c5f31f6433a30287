"""The pages that everyone at the table shares, each player's own page, and the public page."""
