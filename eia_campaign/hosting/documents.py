"""JSON as programs send it and as editors save it."""

import json
from typing import Any

from django.conf import settings

from eia_campaign.engine.refusals import Malformed


def read_json(content: bytes, what: str) -> Any:
    try:
        document = json.loads(content)
    except ValueError as error:
        raise Malformed(f"{what} is not JSON: {error}.") from None
    except RecursionError:
        raise _too_deep(what) from None
    check_depth(document, what)
    _check_storable(document, what)
    return document


def check_depth(document: object, what: str) -> None:
    level = [document]
    for _ in range(settings.MAX_JSON_DEPTH + 1):
        level = _one_level_down(level)
    if level:
        raise _too_deep(what)


def _one_level_down(values: list[object]) -> list[object]:
    inner: list[object] = []
    for value in values:
        if isinstance(value, dict):
            inner.extend(value.values())
        elif isinstance(value, list):
            inner.extend(value)
    return inner


def _too_deep(what: str) -> Malformed:
    return Malformed(f"{what} is nested more than {settings.MAX_JSON_DEPTH} deep.")


def _check_storable(document: object, what: str) -> None:
    """Refuses NaN, an infinity and half a surrogate pair. Python parses them, but they cannot be stored."""
    try:
        json.dumps(document, allow_nan=False, ensure_ascii=False).encode()
    except ValueError:
        raise Malformed(f"{what} is not JSON: it holds a number or a character that does not exist.") from None
