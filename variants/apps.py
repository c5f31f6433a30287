from importlib import import_module
from typing import Any

from django.apps import AppConfig
from django.core import checks
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models.signals import post_migrate


class VariantsConfig(AppConfig):
    name = "variants"

    def ready(self) -> None:
        import_module("variants.tables")  # its declarations fill the registry
        checks.register(undeclared_tables)
        post_migrate.connect(self.load_fixtures, sender=self)

    def load_fixtures(self, **kwargs: Any) -> None:
        from variants.shipped import load_shipped  # noqa: PLC0415 (models cannot be imported before now)

        executor = MigrationExecutor(connection)
        unapplied = executor.migration_plan(executor.loader.graph.leaf_nodes(self.label))
        if not unapplied:  # the fixtures fit only the newest tables
            load_shipped()


def undeclared_tables(**kwargs: Any) -> list[checks.CheckMessage]:
    """Warns of a model that the registry lacks, since its rows would be neither copied, compiled nor exported."""
    from variants.models import PARTS  # noqa: PLC0415 (models cannot be imported before now)
    from variants.registry import part_models  # noqa: PLC0415

    return [
        checks.Warning("This table is not declared in variants/tables.py.", obj=model, id="variants.W001")
        for model in PARTS
        if model not in part_models()
    ]
