"""Runs the rules, events and rolls that a group writes in the workshop."""
