"""The commands that need more than the state, such as a rewind or a change of rules. `base` is what they share."""
