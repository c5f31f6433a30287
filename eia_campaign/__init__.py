"""EiA Campaign: the game master's desk for Empires in Arms."""
