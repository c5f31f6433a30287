"""The hash chain. Each change is hashed apart with a salt of its own, so an entry verifies without its secrets."""

import hashlib
import hmac
from datetime import UTC

from eia_campaign.engine.values import canonical
from eia_campaign.ledger.models import Entry

# Format 1 hashes exactly these. A field that is added later needs a new format.
HEADING = (
    "format", "seq", "parent", "period", "phase", "type", "kind", "title",
    "actor", "power", "reason", "override", "lasting", "rolls",
)  # fmt: skip


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def change_salt(entry: Entry, index: int) -> bytes:
    """Showing one change's salt tells nothing of the others'."""
    return hmac.digest(entry.salt.encode(), str(index).encode(), "sha256")


def change_digests(entry: Entry) -> list[str]:
    return [digest(change_salt(entry, index) + canonical(change)) for index, change in enumerate(entry.changes)]


def entry_hash(entry: Entry, previous: str, digests: list[str]) -> str:
    """The first entry's `previous` is the digest of the pinned rules."""
    heading = {name: getattr(entry, name) for name in HEADING}
    at = entry.at.astimezone(UTC).isoformat(timespec="microseconds")
    return digest(canonical({**heading, "at": at, "previous": previous, "changes": digests}))
