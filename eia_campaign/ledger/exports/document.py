"""The export format. Every later release must read it, so a new field needs a default."""

import hashlib
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from typing import Annotated, Literal

from pydantic import AwareDatetime, Field, JsonValue, StringConstraints

from eia_campaign.engine.month import Month
from eia_campaign.engine.values import Name, Prose, Record, canonical

KIND = "eia-campaign"
FORMAT = 1
LARGEST = 100 * 1024 * 1024  # bytes
MOST_LETTERS = 500_000

Hex = Annotated[str, StringConstraints(pattern="^[0-9a-f]{64}$")]
Number = Annotated[int, Field(ge=0, le=2**31 - 1)]
Word = Annotated[str, StringConstraints(max_length=30)]
Key = Annotated[str, StringConstraints(max_length=50)]


class Proof(Record):
    """What an entry's hash needs of a part: the salt of one that is here, or the digest of one that is not."""

    salt: Hex | None = None
    digest: Hex | None = None


class ExportedEntry(Record):
    format: Literal[1, 2, 3]
    seq: Number
    parent: Number
    period: Number
    phase: Word
    type: Key
    kind: Word
    title: str
    actor: Annotated[str, StringConstraints(max_length=150)]
    power: Key
    reason: str
    override: str
    lasting: bool
    at: AwareDatetime
    rolls: list[JsonValue]
    changes: list[dict[str, JsonValue]]
    salt: Annotated[str, StringConstraints(pattern="^([0-9a-f]{32})?$")] = Field(
        "", description="Only if nothing is left out, since every part's salt follows from it."
    )
    proofs: list[Proof] | None = Field(None, description="Otherwise, one for each part that the entry had.")
    hash: Hex
    first_of_command: Number
    opens_period: bool


class Opened(Record):
    """A sealed choice that everyone has seen. The others travel only as the commitments in the log."""

    commitment: Hex
    purpose: Annotated[str, StringConstraints(max_length=80)]
    power: Key
    seq: Number


class ExportedLetter(Record):
    """A letter that whoever took the export wrote or was sent. No hash in the chain covers it."""

    powers: list[Key] = Field(max_length=101, description="Its thread's. It is empty for the whole table.")
    sender: Key = Field(description="Empty for the game master.")
    signed: Name
    own: bool = Field(description="True if whoever took the export wrote it.")
    month: Month
    at: AwareDatetime = Field(gt=datetime(2000, 1, 1, tzinfo=UTC), lt=datetime(9000, 1, 1, tzinfo=UTC))
    text: Prose


class Settings(Record):
    name: Name
    figures: dict[Annotated[str, StringConstraints(max_length=200)], Name]
    open_topics: list[Word]
    players_type_dice: bool


class Cover(Record):
    """Everything but the entries."""

    kind: Literal["eia-campaign"]
    format: Literal[1]
    game: Word
    playable: bool = Field(description="True if it was taken by a game master who sees every secret.")
    seen_as: list[Key] = Field(description="The seats of whoever took it.")
    settings: Settings
    rules: str = Field(description="The pinned rules, as the very text whose digest begins the chain.")
    opened: list[Opened]
    seq: Number
    head_hash: Hex
    letters: list[ExportedLetter] = Field([], max_length=MOST_LETTERS, description="Absent if there are none.")


class Export(Cover):
    entries: list[ExportedEntry]
    checksum: Hex = Field(description="SHA-256 of the canonical JSON of the rest, and then of each entry.")


def checksum(cover: Mapping[str, object], entries: Iterable[bytes]) -> str:
    """Hashes a whole export. The chain covers only the entries, and this covers the name and the figures too."""
    total = hashlib.sha256(canonical(cover))
    for entry in entries:
        total.update(entry)
    return total.hexdigest()
