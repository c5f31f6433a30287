"""The group's own board: a picture that the game master uploads and pins. It is no part of the ledger."""
