"""What django-axes counts and keeps of a failed sign-in."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest


def name_tried(request: HttpRequest, credentials: Mapping[str, str] | None) -> str:
    """Answers the name under which a failed sign-in is counted. Names match in any case, so it ignores case."""
    name = (credentials or request.POST).get("username", "")
    return name.replace("\x00", "").strip().casefold()[:150]


def forget_the_form(instance: Any, **signal: Any) -> None:
    """Blanks the form and the query that axes would store, since a sign-in may be carrying a sealed answer."""
    instance.get_data = ""
    instance.post_data = ""
