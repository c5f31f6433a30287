"""The folder that holds the database and the keys. Only its owner may read it."""

import os
import secrets
import tempfile
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured


def private_folder(place: str | Path) -> Path:
    folder = Path(place).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot make the data folder {folder}: {error.strerror}.") from None
    return folder


def _draft(folder: Path, secret: str) -> Path:
    """Writes the secret to a temporary file, all the way to the disk."""
    handle, name = tempfile.mkstemp(dir=folder)
    with os.fdopen(handle, "w") as text:
        text.write(secret)
        text.flush()
        os.fsync(handle)
    return Path(name)


def keep_secret(file: Path, secret: str) -> None:
    _draft(file.parent, secret).replace(file)


def kept_secret(file: Path) -> str:
    """Reads the secret in that file, and makes it on first use.

    The file appears whole or not at all, so two processes that start together agree.
    """
    if not file.exists():
        draft = _draft(file.parent, secrets.token_urlsafe(48))
        try:
            os.link(draft, file)
        except FileExistsError:
            pass
        except OSError:  # a file system without hard links, as on a memory stick
            draft.replace(file)
        draft.unlink(missing_ok=True)
    return file.read_text().strip()
