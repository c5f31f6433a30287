"""The commands that show how a table or a force line is read."""
