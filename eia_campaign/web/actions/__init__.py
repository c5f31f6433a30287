"""Giving a command in the browser: the action page, the plain form, and pages made for one command."""
