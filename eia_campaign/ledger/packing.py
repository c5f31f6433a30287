"""How JSON goes into the database's columns: quickly, and for entries compressed."""

import json
import zlib
from typing import Any

from django.db import models
from pydantic_core import from_json, to_json


class PackedJSONField(models.Field[Any, Any]):
    """A column of compressed JSON. An entry's changes hold each row before and after, so they pack well."""

    def get_internal_type(self) -> str:
        return "BinaryField"

    def from_db_value(self, value: bytes | None, *query: object) -> Any:
        return None if value is None else from_json(zlib.decompress(value))

    def get_db_prep_value(self, value: Any, connection: Any, prepared: bool = False) -> Any:
        return connection.Database.Binary(zlib.compress(to_json(value)))

    def value_to_string(self, obj: models.Model) -> Any:
        return self.value_from_object(obj)  # a dump holds it as plain JSON, as it does a JSONField


class QuickEncoder(json.JSONEncoder):
    def encode(self, document: Any) -> str:
        return to_json(document).decode()


class QuickDecoder(json.JSONDecoder):
    def decode(self, text: str, *rest: Any) -> Any:
        return from_json(text)
