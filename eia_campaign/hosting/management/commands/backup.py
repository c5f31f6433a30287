from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser
from django.db import OperationalError

from eia_campaign.hosting.backups.archive import is_backup
from eia_campaign.hosting.backups.taking import take
from eia_campaign.hosting.database import DatabaseCommand


class Command(DatabaseCommand):
    help = "Writes the whole site, with its keys, to one file. The site can go on running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            if file.is_dir() or (file.exists() and file.stat().st_size and not is_backup(file)):
                raise CommandError(f"{file} exists and is not a backup. Choose another name.")
            take(file)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        except OperationalError as error:
            raise CommandError(f"Cannot write {file}: {error}.") from None
        self.stdout.write(f"Wrote {file}. It holds every secret and the key to the envelopes, so keep it private.")
