"""Holy Roman Empire: six optional rules, and the little that they need on record."""
