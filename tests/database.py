"""A migrated SQLite database with the shipped fixtures in it. It is made once, kept between runs, and copied."""

import hashlib
import os
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
KEPT = ROOT / ".pytest_cache" / "databases"
MADE_FROM = [
    "requirements.txt",
    "eia_campaign/settings.py",
    "eia_campaign/**/migrations/*.py",
    "fixtures/*/*.yaml",
    "variants/migrations/*.py",
    "variants/models/*.py",
    "variants/shipped.py",
]


def copy_database(target):
    target.write_bytes(_kept().read_bytes())


@cache
def _kept():
    digest = hashlib.sha256()
    for pattern in MADE_FROM:
        for path in sorted(ROOT.glob(pattern)):
            digest.update(bytes(path.relative_to(ROOT)) + path.read_bytes())
    kept = KEPT / f"{digest.hexdigest()}.sqlite3"
    if not kept.exists():
        _make(kept)
    return kept


def _make(kept):
    """The file appears whole or not at all, so several runs may make it at once."""
    KEPT.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=KEPT) as folder:
        made = Path(folder) / "eia.sqlite3"
        env = os.environ | {"DJANGO_SETTINGS_MODULE": "eia_campaign.settings", "EIA_DATA_DIR": folder}
        env.pop("DATABASE_URL", None)
        command = [sys.executable, ROOT / "manage.py", "migrate", "--skip-checks"]
        subprocess.run(command, env=env, check=True, stdout=subprocess.DEVNULL)
        with closing(sqlite3.connect(made)) as database:
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        made.replace(kept)
