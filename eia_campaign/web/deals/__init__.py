"""The pages of deals: composing an offer, answering one, and what a power has promised and is owed."""
