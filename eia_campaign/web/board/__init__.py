"""The board: counters on the map or on the group's own picture, and moving them by hand."""
