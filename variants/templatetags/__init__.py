"""Template tags and filters for rules, powers and citations."""
