"""The address of a page, from its name and arguments."""

from django.urls import reverse


def address(view: str, *args: str | int) -> str:
    return reverse(view, args=args)
