"""What django-axes counts and keeps of a failed sign-in."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest


def name_tried(request: HttpRequest, credentials: Mapping[str, str] | None) -> str:
    """Names match in any case, so failures must count together in any case."""
    return (credentials or request.POST).get("username", "").replace("\x00", "").strip().casefold()[:150]


def forget_the_form(instance: Any, **signal: Any) -> None:
    """Axes would keep every field of the form and the address, and the sign-in may be carrying a sealed answer."""
    instance.get_data = ""
    instance.post_data = ""
