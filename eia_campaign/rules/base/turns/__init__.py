"""Who acts when: the order of play, sealed rounds, and the answers that a power leaves in advance."""
