"""Moving counters by hand: what a tap or a drag does in a turn, in the set-up, and for the game master."""
