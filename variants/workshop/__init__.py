"""Making and changing variants in the browser."""
