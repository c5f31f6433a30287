"""How a battle ended, whether it was fought here or at the table. The rules draw the consequences from this."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from eia_campaign.engine.state import Table

# These hold no rows. Entries mention their keys, and a report is the entries that do.
REPORTS: Table[str] = Table("reports", str, kind="battles", indexed=True)
OUTCOMES: Table[str] = Table("outcomes", str, kind="battles", indexed=True)


@dataclass(frozen=True)
class Army:
    role: str
    powers: tuple[str, ...]
    """The first supplies the commander."""
    leader: str | None
    subordinates: tuple[str, ...] = ()
    corps: int = 0
    """At sea, its engaged fleets."""
    large_corps: int = 0
    landed: tuple[str, ...] = ()
    """Its powers whose troops came ashore this month."""
    off_map: tuple[str, ...] | None = None
    """Its leaders off the map, if the record is not to be trusted for that."""

    @property
    def counted(self) -> int:
        """A large corps counts as two."""
        return self.corps + self.large_corps

    @property
    def present(self) -> tuple[str, ...]:
        return (self.leader, *self.subordinates) if self.leader else self.subordinates


@dataclass(frozen=True)
class Result:
    key: str
    place: str
    armies: tuple[Army, Army]
    winner: str | None
    kind: str = "field"
    """Or trivial, assault or naval."""
    points: Mapping[str, int] = field(default_factory=dict)
    """By power, in place of what the rules propose."""

    @property
    def victor(self) -> Army | None:
        return next((army for army in self.armies if army.role == self.winner), None)

    @property
    def loser(self) -> Army | None:
        return next((army for army in self.armies if self.winner and army.role != self.winner), None)
