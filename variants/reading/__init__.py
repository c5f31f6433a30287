"""Reads the tables that people have, in whatever way they were saved. It needs no database."""
