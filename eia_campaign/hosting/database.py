"""Any command that needs the database creates or upgrades it first."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.db import OperationalError, connection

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


def prepare() -> None:
    """Migrating also loads whichever shipped fixtures are new."""
    try:
        with _alone():
            call_command("migrate", interactive=False, verbosity=0)
    except OperationalError as error:
        raise CommandError(f"The database cannot be opened: {error}") from None


class DatabaseCommand(BaseCommand):
    def execute(self, *args: Any, **options: Any) -> Any:
        prepare()
        return super().execute(*args, **options)
