"""Any command that needs the database creates or upgrades it first."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from eia_campaign.hosting.backups.taking import BEFORE_UPGRADE, keep_one

MIGRATING = 1796  # any number, so long as every process uses the same


@contextmanager
def _alone() -> Iterator[None]:
    """Several web processes may start together on one PostgreSQL."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATING])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATING])


def _back_up_before_upgrading() -> None:
    if connection.vendor == "sqlite":
        executor = MigrationExecutor(connection)
        if executor.loader.applied_migrations and executor.migration_plan(executor.loader.graph.leaf_nodes()):
            keep_one(BEFORE_UPGRADE)


def prepare() -> None:
    """Migrating also loads whichever shipped fixtures are new."""
    try:
        with _alone():
            _back_up_before_upgrading()
            call_command("migrate", interactive=False, verbosity=0)
    except (DatabaseError, OSError) as error:
        raise CommandError(f"The database cannot be opened: {error}") from None


class DatabaseCommand(BaseCommand):
    def execute(self, *args: Any, **options: Any) -> Any:
        prepare()
        return super().execute(*args, **options)
