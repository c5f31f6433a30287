"""The one trusted record: campaigns, their entries and saved states, and the function that runs a command."""
