from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate


class VariantsConfig(AppConfig):
    name = "variants"

    def ready(self) -> None:
        post_migrate.connect(self.load_fixtures, sender=self)

    def load_fixtures(self, plan: Any = (), **kwargs: Any) -> None:
        from variants.shipped import load_shipped  # noqa: PLC0415 (models cannot be imported before now)

        if not any(backwards for _, backwards in plan or ()):
            load_shipped()
