"""The pages for joining, for one's own account, and for the site's host."""
