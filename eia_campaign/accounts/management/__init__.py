"""The accounts' part of the command line, and what its commands share."""
