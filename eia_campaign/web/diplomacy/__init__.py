"""A power's diplomacy, its relation with each other power, and the briefing of whoever takes over its seat.

Pages and the API share what is worked out here. All of it is read from the position that the seat sees.
"""
