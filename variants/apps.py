from typing import Any

from django.apps import AppConfig
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models.signals import post_migrate


class VariantsConfig(AppConfig):
    name = "variants"

    def ready(self) -> None:
        post_migrate.connect(self.load_fixtures, sender=self)

    def load_fixtures(self, **kwargs: Any) -> None:
        from variants.shipped import load_shipped  # noqa: PLC0415 (models cannot be imported before now)

        executor = MigrationExecutor(connection)
        if not executor.migration_plan(executor.loader.graph.leaf_nodes(self.label)):  # its tables are today's
            load_shipped()
