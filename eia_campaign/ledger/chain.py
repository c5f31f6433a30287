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


def links(entry: Entry) -> list[tuple[bytes, str]]:
    """The salt and digest of each change that it had. One that a copy lacks has no salt."""
    if entry.proofs is None:
        salts = [change_salt(entry, index) for index in range(len(entry.changes))]
    else:
        salts = [bytes.fromhex(proof["salt"]) for proof in entry.proofs if "salt" in proof]
    here = [(salt, digest(salt + canonical(change))) for salt, change in zip(salts, entry.changes, strict=True)]
    if entry.proofs is None:
        return here
    return [here.pop(0) if "salt" in proof else (b"", proof["digest"]) for proof in entry.proofs]


def change_digests(entry: Entry) -> list[str]:
    return [each for _, each in links(entry)]


def stamp(entry: Entry) -> str:
    return entry.at.astimezone(UTC).isoformat(timespec="microseconds")


def entry_hash(entry: Entry, previous: str, digests: list[str]) -> str:
    """The first entry's `previous` is the digest of the pinned rules."""
    heading = {name: getattr(entry, name) for name in HEADING}
    return digest(canonical({**heading, "at": stamp(entry), "previous": previous, "changes": digests}))
