"""The routes for variants and house rules: the workshop, its tables, and variant files."""
