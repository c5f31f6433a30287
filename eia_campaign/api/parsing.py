from typing import IO, Any

from django.conf import settings
from pydantic_core import from_json
from rest_framework.parsers import BaseParser

from eia_campaign.engine.refusals import Malformed


class JsonParser(BaseParser):
    media_type = "application/json"

    def parse(self, stream: IO[Any], media_type: str | None = None, parser_context: Any = None) -> Any:
        try:
            document = from_json(stream.read().removeprefix(b"\xef\xbb\xbf"), allow_inf_nan=False)
        except ValueError as error:
            raise Malformed(f"The body is not JSON: {error}.") from None
        level = [document]
        for _ in range(settings.MAX_JSON_DEPTH + 1):
            boxes = (
                each.values() if isinstance(each, dict) else each for each in level if isinstance(each, dict | list)
            )
            level = [inner for box in boxes for inner in box]
        if level:
            raise Malformed(f"The body is nested more than {settings.MAX_JSON_DEPTH} deep.")
        return document
