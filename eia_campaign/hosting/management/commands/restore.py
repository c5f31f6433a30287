import os
import sqlite3
import sys
import tempfile
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.db import DatabaseError, connection

from eia_campaign.accounts.models import User
from eia_campaign.engine.words import counted
from eia_campaign.hosting.backups import archive, databases
from eia_campaign.hosting.backups.scratch import remove_abandoned, scratch_folder
from eia_campaign.hosting.backups.taking import BEFORE_RESTORE, keep_one
from eia_campaign.hosting.database import SiteCommand, prepare
from eia_campaign.hosting.serving import is_served
from eia_campaign.ledger.keys import set_keys_aside, use_keys
from eia_campaign.ledger.models import Campaign


class Command(SiteCommand):
    help = "Puts the whole site back from a backup. Stop the site first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--replace", action="store_true", help="Replace a site that has accounts, without asking.")

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        if is_served():
            raise CommandError("The site is running. Nothing was changed. Stop it, and then restore.")
        try:
            remove_abandoned(Path(settings.DATA_DIR))
            with scratch_folder(Path(settings.DATA_DIR)) as folder:
                manifest = archive.unpack(file, folder)
                databases.check(folder / archive.DATABASE)
                keys = {key: (folder / key).read_text() for key in archive.KEYS}
                self._check_keys(keys["envelope-key"])
                self._make_way(replace)
                set_keys_aside(keys)
                databases.load_from(folder / archive.DATABASE)
                use_keys(keys)
        except OSError as error:
            raise CommandError(f"Cannot restore {file}: {error.strerror}.") from None
        except (DatabaseError, sqlite3.Error) as error:
            raise CommandError(f"Cannot restore {file}: {error}.") from None
        prepare()
        campaigns = counted(Campaign.objects.count(), "campaign")
        self.stdout.write(f"Restored {campaigns}, as of {manifest.taken:%Y-%m-%d %H:%M} UTC. Start the site afresh.")

    @staticmethod
    def _check_keys(envelope_key: str) -> None:
        if os.environ.get("EIA_ENVELOPE_KEY") not in (None, "", envelope_key):
            raise CommandError("EIA_ENVELOPE_KEY is not this backup's key, so its envelopes would not open. Unset it.")

    def _make_way(self, replace: bool) -> None:
        """Asks before a site that is in use or damaged is replaced, and keeps what it held."""
        try:
            prepare()
            accounts = User.objects.count()
        except (CommandError, DatabaseError):
            if connection.vendor != "sqlite":
                raise
            self._confirm("This site's database cannot be read.", replace)
            self._set_aside()
            return
        if accounts:
            campaigns = counted(Campaign.objects.count(), "campaign")
            self._confirm(f"This site has {counted(accounts, 'account')} and {campaigns}.", replace)
            self.stdout.write(f"The site as it was is kept in {keep_one(BEFORE_RESTORE)}.")

    @staticmethod
    def _confirm(what: str, replace: bool) -> None:
        if replace:
            return
        answer = input(f"{what} Type yes to replace it: ") if sys.stdin.isatty() else ""
        if answer.strip() != "yes":
            raise CommandError(f"{what} Nothing was changed. Add --replace to put the backup in its place.")

    def _set_aside(self) -> None:
        connection.close()
        database = Path(connection.settings_dict["NAME"])
        folder = Path(tempfile.mkdtemp(dir=settings.DATA_DIR, prefix="damaged-"))
        for file in (*database.parent.glob(f"{database.name}*"), *Path(settings.DATA_DIR).glob("*-key")):
            file.rename(folder / file.name)
        self.stdout.write(f"The damaged database is kept in {folder}.")
