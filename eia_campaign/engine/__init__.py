"""What every game shares: state, changes, commands, dice and audiences. No Django, no rules."""
