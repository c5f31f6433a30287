"""Taking a backup: on request, and on SQLite by itself each day and before each upgrade."""

from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from eia_campaign.hosting.backups import archive, databases
from eia_campaign.hosting.backups.scratch import remove_abandoned, scratch_folder
from eia_campaign.hosting.data_folder import private_folder

DAILY = "daily"
BEFORE_UPGRADE = "before-upgrade"
BEFORE_RESTORE = "before-restore"
KEPT = {DAILY: 7, BEFORE_UPGRADE: 3, BEFORE_RESTORE: 3}
STAMP = "%Y-%m-%d-%H%M%S"


def folder() -> Path:
    return Path(settings.DATA_DIR) / "backups"


def is_automatic() -> bool:
    return connection.vendor == "sqlite"


def take(file: Path) -> None:
    for place in {file.parent, folder(), Path(settings.DATA_DIR)}:
        remove_abandoned(place)
    with scratch_folder(file.parent) as scratch:
        databases.save_to(scratch / archive.DATABASE)
        archive.pack(scratch, {name: getattr(settings, key) for name, key in archive.KEYS.items()}, file)


def kept(occasion: str) -> list[Path]:
    """The backups that were taken on such an occasion, oldest first."""
    return sorted(folder().glob(f"{occasion}-????-??-??-??????.zip"))


def keep_one(occasion: str) -> Path:
    """Takes a backup into the data folder, and deletes the oldest of that occasion if there are too many."""
    file = private_folder(folder()) / f"{occasion}-{timezone.now():{STAMP}}.zip"
    take(file)
    for old in kept(occasion)[: -KEPT[occasion]]:
        old.unlink()
    return file


def last_daily() -> datetime | None:
    stamps = (datetime.strptime(file.stem, f"{DAILY}-{STAMP}").replace(tzinfo=UTC) for file in kept(DAILY))
    return max(stamps, default=None)


def back_up_daily() -> None:
    last = last_daily()
    if is_automatic() and (not last or timezone.now() - last >= timedelta(days=1)):
        keep_one(DAILY)
