"""The boxed game, as far as the variants lean on it."""
