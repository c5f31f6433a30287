"""Reads a request's JSON body, with the same checks as an uploaded file."""

from typing import IO, Any

from rest_framework.parsers import BaseParser

from eia_campaign.hosting.documents import read_json


class JsonParser(BaseParser):
    media_type = "application/json"

    def parse(self, stream: IO[Any], media_type: str | None = None, parser_context: Any = None) -> Any:
        return read_json(stream.read(), "The body")
