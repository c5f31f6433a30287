"""The tables that several rules share, by topic. Those that every rule needs are in `tables`."""
