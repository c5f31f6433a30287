from collections.abc import Mapping

from django.http import HttpRequest


def name_tried(request: HttpRequest, credentials: Mapping[str, str] | None) -> str:
    """Names match in any case, so failures must count together in any case."""
    return (credentials or request.POST).get("username", "").replace("\x00", "").strip().casefold()[:150]
