"""Notices to the players, by mail and by webhook: what they say, who gets them, and how they are sent."""
