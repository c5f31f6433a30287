"""The backup format: a zip of an SQLite database, the site's keys, and a manifest of their digests."""

import hashlib
import os
import shutil
import zipfile
import zlib
from collections.abc import Mapping
from datetime import datetime
from pathlib import Path
from typing import Literal

from django.core.management import CommandError
from django.utils import timezone
from pydantic import BaseModel

FORMAT = 1
MANIFEST = "manifest.json"
DATABASE = "eia.sqlite3"
KEYS = {"envelope-key": "ENVELOPE_KEY", "secret-key": "SECRET_KEY"}  # each file, and the setting that it fills


class Manifest(BaseModel):
    kind: Literal["eia-backup"] = "eia-backup"
    format: int = FORMAT
    taken: datetime
    sha256: dict[str, str]


def _digests(folder: Path) -> dict[str, str]:
    digests = {}
    for name in (DATABASE, *KEYS):
        with (folder / name).open("rb") as file:
            digests[name] = hashlib.file_digest(file, "sha256").hexdigest()
    return digests


def pack(folder: Path, keys: Mapping[str, str], file: Path) -> None:
    """Zips the keys and the folder's database into the file, which appears whole or not at all.

    The folder must be on the same disk as the file.
    """
    for name, key in keys.items():
        (folder / name).write_text(key)
    manifest = Manifest(taken=timezone.now(), sha256=_digests(folder))
    draft = folder / "backup.zip"
    draft.touch(0o600)
    with draft.open("wb") as raw:
        with zipfile.ZipFile(raw, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr(MANIFEST, manifest.model_dump_json())
            for name in (DATABASE, *KEYS):
                archive.write(folder / name, name)
        raw.flush()
        os.fsync(raw.fileno())
    draft.replace(file)


def unpack(file: Path, folder: Path) -> Manifest:
    def damaged(cause: str) -> CommandError:
        return CommandError(f"{file} is damaged, or is not a backup of this site's kind: {cause}. Nothing was changed.")

    try:
        with zipfile.ZipFile(file) as archive:
            manifest = Manifest.model_validate_json(archive.read(MANIFEST))
            if manifest.format > FORMAT:
                raise CommandError(f"{file} was made by a newer release. Upgrade this site first.")
            for name in (DATABASE, *KEYS):
                with archive.open(name) as source, (folder / name).open("wb") as copy:
                    shutil.copyfileobj(source, copy)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        raise damaged("it cannot be unpacked") from None
    except (KeyError, ValueError):
        raise damaged("a part of it is missing") from None
    if _digests(folder) != manifest.sha256:
        raise damaged("its contents do not match their digests")
    return manifest


def is_backup(file: Path) -> bool:
    try:
        with zipfile.ZipFile(file) as archive:
            return {MANIFEST, DATABASE} <= set(archive.namelist())
    except zipfile.BadZipFile:
        return False
