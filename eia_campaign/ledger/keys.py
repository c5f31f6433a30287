"""Checks that the site's envelope key fits its database, and changes both together in a restore."""

import os
import shutil
from collections.abc import Mapping
from pathlib import Path

from django.conf import settings

from eia_campaign.hosting.backups.archive import KEYS
from eia_campaign.hosting.data_folder import keep_secret, private_folder
from eia_campaign.ledger.models import DiceSecret, Sealed
from eia_campaign.ledger.vault import opens

WRONG_KEY = (
    "The site's envelope key does not fit its database, so envelopes and sealed answers cannot be read. "
    "Put back the file envelope-key or the variable EIA_ENVELOPE_KEY, or restore a backup."
)


def _ciphertexts() -> list[str]:
    """Lists what must stay readable: each live dice secret, and each power's latest sealed choice for a purpose."""
    sealed = Sealed.objects.filter(opened=False).order_by("seq")
    rows = sealed.values_list("campaign", "purpose", "power", "ciphertext")
    latest = {(campaign, purpose, power): ciphertext for campaign, purpose, power, ciphertext in rows}
    dice = DiceSecret.objects.filter(retired_in=None).values_list("ciphertext", flat=True)
    return [text for text in (*latest.values(), *dice) if text]


def key_fits() -> bool:
    return all(opens(text, settings.ENVELOPE_KEY) for text in _ciphertexts())


def _set_aside_folder() -> Path:
    return Path(settings.DATA_DIR) / "restored-keys"


def set_keys_aside(keys: Mapping[str, str]) -> None:
    """Saves a backup's keys, so that the next start can finish a restore that is killed.

    Call it before the database is replaced.
    """
    for name in sorted(keys, reverse=True):  # the envelope key comes last, and tells that both are there
        keep_secret(private_folder(_set_aside_folder()) / name, keys[name])


def use_keys(keys: Mapping[str, str]) -> None:
    """Makes these the site's keys. A key that the environment sets stays in use."""
    for name in sorted(keys, reverse=True):
        keep_secret(Path(settings.DATA_DIR) / name, keys[name])
        if not os.environ.get(f"EIA_{KEYS[name]}"):
            setattr(settings, KEYS[name], keys[name])
    shutil.rmtree(_set_aside_folder(), ignore_errors=True)


def finish_restore() -> None:
    """Takes up the keys that a killed restore left, if the database in place is the one that they belong to."""
    folder = _set_aside_folder()
    if not folder.exists():
        return
    keys = {name: (folder / name).read_text() for name in KEYS if (folder / name).exists()}
    if keys.keys() == KEYS.keys() and any(opens(text, keys["envelope-key"]) for text in _ciphertexts()):
        use_keys(keys)
    shutil.rmtree(folder, ignore_errors=True)
