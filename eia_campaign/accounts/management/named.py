from typing import Any

from django.core.management import CommandError, CommandParser

from eia_campaign.accounts.models import User
from eia_campaign.hosting.database import DatabaseCommand


class AccountCommand(DatabaseCommand):
    """Prints one line for the account that is named."""

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")

    def handle(self, *args: Any, name: str, **options: Any) -> str:
        account = User.objects.named(name)
        if not account:
            raise CommandError(f"There is no account named {name}. Create one with `eia adduser`.")
        return self.line_for(account)

    def line_for(self, account: User) -> str:
        raise NotImplementedError
