"""The hidden folder in which a backup is packed or unpacked. It holds the keys, so none may be left behind."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from eia_campaign.hosting.backups.archive import DATABASE

PREFIX = ".eia-"


def _lock(folder: Path) -> sqlite3.Connection:
    """Opens the folder's lock file. SQLite's locks work on every system, and end with the process."""
    return sqlite3.connect(folder / "lock", timeout=0, isolation_level=None)


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(dir=parent, prefix=PREFIX) as name, closing(_lock(Path(name))) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        yield Path(name)


def remove_abandoned(parent: Path) -> None:
    """Removes the scratch folders of processes that were killed.

    A folder is locked before its database is written, so none that is in use is removed.
    """
    for database in list(parent.glob(f"{PREFIX}*/{DATABASE}")):
        try:
            with closing(_lock(database.parent)) as lock:
                lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error:
            continue
        shutil.rmtree(database.parent, ignore_errors=True)
