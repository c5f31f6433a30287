"""`reverse`, remembered: a page asks for the same few dozen addresses every time."""

from functools import lru_cache

from django.urls import get_script_prefix, reverse


def address(view: str, *args: str | int) -> str:
    return _address(get_script_prefix(), view, args)


@lru_cache(maxsize=2048)
def _address(prefix: str, view: str, args: tuple[str | int, ...]) -> str:
    return reverse(view, args=args)
