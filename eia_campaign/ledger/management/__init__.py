"""The ledger's part of the command line."""
