"""Who acts when: the order of play, and sealed rounds in which several powers answer at once."""
