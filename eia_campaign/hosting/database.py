"""Any command that needs the database creates or upgrades it first."""

from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.db import OperationalError


def prepare() -> None:
    """Migrating also loads whichever shipped fixtures are new."""
    try:
        call_command("migrate", interactive=False, verbosity=0)
    except OperationalError as error:
        raise CommandError(f"The database cannot be opened: {error}") from None


class DatabaseCommand(BaseCommand):
    def execute(self, *args: Any, **options: Any) -> Any:
        prepare()
        return super().execute(*args, **options)
