"""What a player asks for first: what awaits him, his news, how his power stands with the others, and its briefing."""
