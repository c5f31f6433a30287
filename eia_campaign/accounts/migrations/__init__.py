"""The migrations of accounts, seats, invitations and tokens."""
