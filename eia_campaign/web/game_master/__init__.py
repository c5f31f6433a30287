"""The game master's pages, with their forms and the sample campaign."""
