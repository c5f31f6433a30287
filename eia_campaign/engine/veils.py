"""Entries whose heading is a secret. The stored heading names nobody, and the true one is a secret change.

So the hash chain, exports and the admin need to know nothing of them, and `view` lifts the veil for those who may see.
"""

from dataclasses import dataclass

from eia_campaign.engine.changes import PRIVATE, Change
from eia_campaign.engine.entries import PRIVATE_KIND, LogEntry
from eia_campaign.engine.facts import Fact, read_fact

# The stored headings: of an entry that shows outsiders nothing, and of one that shows them its public acts.
UNSEEN = {"type": "private", "kind": PRIVATE_KIND, "title": "A private entry", "actor": "", "power": ""}
AGREED = {"type": "agreed", "actor": "agreement", "power": ""}


@dataclass(frozen=True)
class Veil:
    insiders: tuple[str, ...]
    """The powers that see the true heading."""
    public_title: str = ""
    """What everyone else is told. With none, their pages leave the entry out."""


class TrueHeading(Fact):
    kind = "true-heading"

    type: str
    title: str
    actor: str
    power: str


def veiled(entry: LogEntry, veil: Veil) -> LogEntry:
    """Answers the entry as it is stored."""
    truth = TrueHeading(type=entry.type, title=entry.title, actor=entry.actor, power=entry.power)
    note = Change(op="note", topic=PRIVATE, powers=veil.insiders, fact=truth.stored())
    heading = AGREED | {"title": veil.public_title} if veil.public_title else UNSEEN
    return entry.model_copy(update={**heading, "changes": (*entry.changes, note)})


def unveiled(entry: LogEntry) -> LogEntry:
    """Gives an entry its true heading, if that is among the changes that it still has."""
    if entry.type not in (UNSEEN["type"], AGREED["type"]):
        return entry
    for change in entry.changes:
        truth = read_fact(change.fact)
        if isinstance(truth, TrueHeading):
            return entry.model_copy(update=truth.model_dump())
    return entry
