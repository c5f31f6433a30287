"""Any command that needs the database creates or upgrades it first."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.recorder import MigrationRecorder

from eia_campaign.hosting.backups.taking import BEFORE_UPGRADE, keep_one
from eia_campaign.hosting.full_disk import is_full_disk

MIGRATION_LOCK = 1796  # any number, so long as every process uses the same


@contextmanager
def _migration_lock() -> Iterator[None]:
    """Lets one process migrate at a time, since several may start together on one PostgreSQL."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])


def back_up_before_migrating(plan: Sequence[object] = (), **signal: Any) -> None:
    """Backs up an SQLite site before any `migrate`, ours or the host's own. If that fails, nothing is migrated."""
    if plan and connection.vendor == "sqlite" and MigrationRecorder(connection).applied_migrations():
        try:
            keep_one(BEFORE_UPGRADE)
        except (DatabaseError, OSError) as error:
            raise CommandError(f"The backup before upgrading failed, so nothing was changed: {error}") from None


def prepare() -> None:
    """Creates or upgrades the database, which also loads whichever shipped fixtures are new."""
    try:
        with _migration_lock():
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
    except (DatabaseError, OSError) as error:
        cause = "the disk is full. Make room and try again." if is_full_disk(error) else error
        raise CommandError(f"The database cannot be opened: {cause}") from None


class SiteCommand(BaseCommand):
    runs_checks = False  # Django's system checks load every page, which doubles the time of a short command

    def check(self, *args: Any, **options: Any) -> None:
        if self.runs_checks:
            super().check(*args, **options)


class DatabaseCommand(SiteCommand):
    def execute(self, *args: Any, **options: Any) -> Any:
        prepare()
        try:
            return super().execute(*args, **options)
        except (DatabaseError, OSError) as error:
            if is_full_disk(error):
                raise CommandError("The disk is full, so this was not done. Make room and try again.") from None
            raise
