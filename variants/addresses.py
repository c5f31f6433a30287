"""Django's `reverse` with a cache, for tags such as `cite` that ask for one address hundreds of times on a page."""

from functools import lru_cache

from django.urls import get_script_prefix, reverse


def address(view: str, *args: str | int) -> str:
    return _address(get_script_prefix(), view, args)


@lru_cache(maxsize=2048)
def _address(prefix: str, view: str, args: tuple[str | int, ...]) -> str:
    return reverse(view, args=args)
