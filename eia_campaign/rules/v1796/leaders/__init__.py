"""The special rules of 1796 about single leaders, and about promotion and disgrace."""
