"""Says what differs between two layers or two rulebooks."""
