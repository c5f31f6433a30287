"""The commands for `eia` and `manage.py` that create an account or let someone in, one to a module."""
