"""A JSON column that reads the same on both databases."""

import json
from typing import Any

from django.db import models
from django.db.backends.base.base import BaseDatabaseWrapper


class OrderedJSONField(models.JSONField):
    """JSON kept as text, because PostgreSQL's `jsonb` reorders keys, and people read them in the order written.

    No query can look inside it.
    """

    def db_type(self, connection: BaseDatabaseWrapper) -> str:
        return "text"

    def get_db_prep_value(self, value: Any, connection: BaseDatabaseWrapper, prepared: bool = False) -> str:
        return json.dumps(value if prepared else self.get_prep_value(value), cls=self.encoder)
