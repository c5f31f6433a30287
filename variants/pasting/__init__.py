"""Reads a table into a draft. `variants.reading` understands the file, and this package knows the models."""
