"""An entry of the log, as the ledger hands it out."""

from datetime import datetime

from eia_campaign.engine.changes import Change
from eia_campaign.engine.dice.rolling import Roll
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
