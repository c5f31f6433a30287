"""Turns layers into the one rulebook that a campaign is pinned to."""
