"""A column of compressed JSON. An entry holds each row before and after, so it packs to about a fifth."""

import zlib
from typing import Any

from django.db import models
from pydantic_core import from_json, to_json


class PackedJSONField(models.Field[Any, Any]):
    def get_internal_type(self) -> str:
        return "BinaryField"

    def from_db_value(self, value: bytes | None, *query: object) -> Any:
        return None if value is None else from_json(zlib.decompress(value))

    def get_db_prep_value(self, value: Any, connection: Any, prepared: bool = False) -> Any:
        return connection.Database.Binary(zlib.compress(to_json(value)))

    def value_to_string(self, obj: models.Model) -> Any:
        return self.value_from_object(obj)  # a dump holds it as plain JSON, as it does a JSONField
