"""The ledger's commands for `eia` and `manage.py`, one to a module."""
