from getpass import getpass
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError, CommandParser

from eia_campaign.accounts.models import User
from eia_campaign.hosting.database import DatabaseCommand


class Command(DatabaseCommand):
    help = "Creates an account that may start campaigns and hold seats."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--password", help="Asked for if it is left out.")
        parser.add_argument("--host", action="store_true", help="Make it a host of the site as well.")

    def handle(self, *args: Any, name: str, password: str | None, host: bool, **options: Any) -> None:
        password = getpass() if password is None else password
        if not password:
            raise CommandError("The password cannot be empty.")
        account = User(username=name, is_staff=host, is_superuser=host)
        account.set_password(password)
        try:
            account.full_clean()
        except ValidationError as error:
            raise CommandError(error.messages[0]) from None
        account.save()
        self.stdout.write(f"Created the account {account}.")
