"""Word to the players, by mail and by webhook."""
