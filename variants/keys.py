"""Finds a key or a slug that is still free."""

from collections.abc import Container


def first_free(stem: str, taken: Container[str]) -> str:
    """Gives the stem itself if it is free, or else the first free one of stem-2, stem-3 and so on."""
    key = stem
    number = 1
    while key in taken:
        number += 1
        key = f"{stem}-{number}"
    return key
