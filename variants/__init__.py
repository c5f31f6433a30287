"""Variants as data: their models, the shipped fixtures, the compiler and the pages to browse them."""
