"""What the rules of Empires in Arms are written with: its rulebook, tables, position and hooks."""
