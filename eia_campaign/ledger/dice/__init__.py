"""A campaign's dice: the secrets that they are rolled from, and the record against which anyone can check them."""
