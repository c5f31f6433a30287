"""The pages that need no account: a shared campaign, and the table aids."""
