"""The pages that the game master and the players all open."""
