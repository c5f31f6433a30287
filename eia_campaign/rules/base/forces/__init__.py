"""Corps, fleets and garrisons: their sheets, set-up, arrivals, losses and supply."""
