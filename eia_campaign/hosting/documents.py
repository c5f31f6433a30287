"""JSON as programs send it and as editors save it."""

import json
from typing import Any

from django.conf import settings
from pydantic_core import from_json

from eia_campaign.engine.refusals import Malformed


def read_json(content: bytes, what: str) -> Any:
    try:
        encoding = json.detect_encoding(content)
        document = from_json(content if encoding == "utf-8" else content.decode(encoding), allow_inf_nan=False)
    except ValueError as error:
        raise Malformed(f"{what} is not JSON: {error}.") from None
    check_depth(document, what)
    return document


def check_depth(document: object, what: str) -> None:
    level = [document]
    for _ in range(settings.MAX_JSON_DEPTH + 1):
        boxes = (each.values() if isinstance(each, dict) else each for each in level if isinstance(each, dict | list))
        level = [inner for box in boxes for inner in box]
    if level:
        raise Malformed(f"{what} is nested more than {settings.MAX_JSON_DEPTH} deep.")
