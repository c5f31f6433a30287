"""The game master's pages, and the command that serves the site."""
