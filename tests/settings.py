"""The real settings, with a data folder of their own. DATABASE_URL still chooses the database."""

import atexit
import os
import shutil
import sys
import tempfile

# Some machines forbid keeping bytecode. Every process that a test starts would then compile the project again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

for _name in [name for name in os.environ if name.startswith("EIA_")]:
    del os.environ[_name]
os.environ["EIA_DATA_DIR"] = tempfile.mkdtemp(prefix="eia-tests-")
atexit.register(shutil.rmtree, os.environ["EIA_DATA_DIR"], ignore_errors=True)

from eia_campaign.settings import *  # noqa: E402, F403
from eia_campaign.settings import DATA_DIR, DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # or every test client would list all the static files first
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["NAME"] = str(DATA_DIR / "test.sqlite3")  # a file, so that locking is real
