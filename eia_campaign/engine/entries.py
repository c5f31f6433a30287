"""An entry of the log, as the ledger hands it out."""

from dataclasses import dataclass
from datetime import datetime

from eia_campaign.engine.changes import PRIVATE, Change
from eia_campaign.engine.dice.rolling import Roll
from eia_campaign.engine.facts import Fact, read_fact
from eia_campaign.engine.values import Record

PRIVATE_KIND = "private"  # of an entry that is listed only for those who see one of its lines

# The headings under which entries are filed, for the log's filter.
KINDS = {
    "calendar": "Months and phases",
    "leaders": "Leaders",
    "status": "Political status",
    "diplomacy": "War, peace and alliances",
    PRIVATE_KIND: "Private",
    "sealed": "Sealed rounds",
    "victory": "Victory",
    "minors": "Minor countries",
    "money": "Money",
    "battles": "Battles and sieges",
    "forces": "Forces",
    "dice": "Dice",
    "ruling": "Rulings",
    "note": "Notes",
    "correction": "Corrections and overrides",
    "table": "Seats and settings",
}


class Heading(Record):
    """What everyone in a campaign may know of an entry. Nothing secret belongs here."""

    seq: int
    parent: int
    """The entry that this one follows from: the one before, unless it is a rewind."""
    period: int
    phase: str
    type: str
    kind: str
    title: str
    actor: str
    power: str
    reason: str
    override: str
    lasting: bool
    """True of what no rewind undoes, such as a change of seats or a ruling."""
    at: datetime
    rolls: tuple[Roll, ...]


HEADING_FIELDS = tuple(Heading.model_fields)


class LogEntry(Heading):
    changes: tuple[Change, ...]
    struck: bool = False
    """Cancelled by a rewind or a reversal."""

    @property
    def is_private(self) -> bool:
        """Whether it is the business of some powers alone, as an offer is."""
        return self.kind == PRIVATE_KIND

    @property
    def reversible(self) -> bool:
        """Whether this entry can be reversed by itself."""
        if self.struck or self.is_private:
            return False
        if self.lasting:
            return self.kind in ("ruling", "note")  # of what lasts, only words can be withdrawn
        needs_a_rewind = self.type in ("open", "advance", "rewind") or self.type.startswith("answer.")
        return not needs_a_rewind

    @property
    def closes_a_month(self) -> bool:
        """Whether this is the first half of ending a month. Nobody is offered a rewind to such an entry."""
        return self.type == "advance" and self.phase == "closed"

    @property
    def lines(self) -> list[Change]:
        return [change for change in self.changes if change.text]


# The stored headings: of an entry that shows outsiders nothing, and of one that shows them its public acts.
UNSEEN = {"type": "private", "kind": PRIVATE_KIND, "title": "A private entry", "actor": "", "power": ""}
AGREED = {"type": "agreed", "actor": "agreement", "power": ""}


@dataclass(frozen=True)
class Veil:
    """Makes an entry's heading a secret. The stored heading names nobody, and the true one is a secret change.

    So the hash chain, exports and the admin need to know nothing of it, and `view` lifts it for those who may see.
    """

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
