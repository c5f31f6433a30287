"""A seeded player of whole campaigns, and what must hold after each of its months."""
