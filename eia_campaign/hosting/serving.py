"""Whether a server is using the data folder. SQLite's locks serve for this, as they work on every system."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from django.conf import settings


def _marker() -> sqlite3.Connection:
    return sqlite3.connect(Path(settings.DATA_DIR) / "serving", timeout=0, isolation_level=None)


def mark_as_serving() -> sqlite3.Connection | None:
    """Marks the folder as in use while the returned connection is kept. The mark never outlives the process."""
    with suppress(sqlite3.Error):  # a full disk must not keep the site from starting
        marker = _marker()
        marker.execute("BEGIN")
        marker.execute("SELECT * FROM sqlite_master")
        return marker
    return None


def is_served() -> bool:
    try:
        with closing(_marker()) as marker:
            marker.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False
