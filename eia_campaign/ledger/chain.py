"""The hash chain. An entry's parts are hashed apart, each with a salt of its own, so it verifies without its secrets.

In format 1 each change is a part. In format 2 each `Sight` is, so that no entry has more parts for having more secrets.
"""

import hashlib
import hmac
from collections.abc import Mapping
from datetime import UTC
from typing import Any, NamedTuple

from eia_campaign.engine.audiences import Viewer
from eia_campaign.engine.changes import GAME_MASTER_ONLY, PUBLIC
from eia_campaign.engine.values import canonical
from eia_campaign.ledger.models import Entry

# Both formats hash exactly these. A field that is added later needs a new format.
HEADING = (
    "format", "seq", "parent", "period", "phase", "type", "kind", "title",
    "actor", "power", "reason", "override", "lasting", "rolls",
)  # fmt: skip
# The secrets that a group can open to all its players. One more needs a new format.
OPENABLE = ("access", "fleets", "forces", "money")


class Sight(NamedTuple):
    """The public changes, with those of one topic or of one power. With neither, every change."""

    topic: str = ""
    power: str = ""

    def covers(self, change: Mapping[str, Any]) -> bool:
        topic = change.get("topic", PUBLIC)
        if self.power:
            return topic == PUBLIC or (topic != GAME_MASTER_ONLY and self.power in change.get("powers", ()))
        return not self.topic or topic in (PUBLIC, self.topic)

    def is_had_by(self, viewer: Viewer) -> bool:
        if self.power:
            return viewer.sees_all or self.power in viewer.powers
        return viewer.sees(self.topic) if self.topic else viewer.is_game_master and viewer.sees_all


EVERYTHING = Sight()


class Link(NamedTuple):
    """A part that a copy lacks has no salt."""

    salt: bytes
    digest: str


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def sights(entry: Entry) -> list[Sight]:
    powers = sorted(entry.campaign.pinned.power_names)
    return [
        EVERYTHING,
        *(Sight(topic) for topic in (GAME_MASTER_ONLY, *OPENABLE)),
        *(Sight(power=power) for power in powers),
    ]


def links(entry: Entry) -> list[Link]:
    """One for each part that the entry had."""
    ways = sights(entry)
    if entry.proofs is None:
        count = len(entry.changes if entry.format == 1 else ways)
        # Showing one part's salt tells nothing of the others'.
        salts = [hmac.digest(entry.salt.encode(), str(index).encode(), "sha256") for index in range(count)]
    else:
        salts = [bytes.fromhex(proof.get("salt", "")) for proof in entry.proofs]
    if entry.format == 1:
        parts = [canonical(change) for change in entry.changes]
    else:
        parts = _as_seen(entry, [sight for sight, salt in zip(ways, salts, strict=True) if salt])
    here = iter([digest(salt + part) for salt, part in zip(filter(None, salts), parts, strict=True)])
    return [Link(salt, next(here) if salt else entry.proofs[index]["digest"]) for index, salt in enumerate(salts)]


def _as_seen(entry: Entry, held: list[Sight]) -> list[bytes]:
    """For each sight, the SHA-256 of each change that it covers, in order."""
    parts: list[list[bytes]] = [[] for _ in held]
    for change in entry.changes:
        hashed = hashlib.sha256(canonical(change)).digest()
        if not (covering := [part for sight, part in zip(held, parts, strict=True) if sight.covers(change)]):
            raise ValueError("No proof covers this change.")
        for part in covering:
            part.append(hashed)
    return [b"".join(part) for part in parts]


def stamp(entry: Entry) -> str:
    return entry.at.astimezone(UTC).isoformat(timespec="microseconds")


def entry_hash(entry: Entry, previous: str) -> str:
    """The first entry's `previous` is the digest of the pinned rules."""
    heading = {name: getattr(entry, name) for name in HEADING}
    digests = [link.digest for link in links(entry)]
    return digest(canonical({**heading, "at": stamp(entry), "previous": previous, "changes": digests}))
