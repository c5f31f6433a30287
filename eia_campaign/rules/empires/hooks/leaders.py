"""The hooks into the loss and return of leaders."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from eia_campaign.rules.empires.hooks import Citing
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.results import Army
from eia_campaign.rules.empires.turn import Turn


@runtime_checkable
class AtRisk(Citing, Protocol):
    def at_risk(self, position: Position, army: Army) -> Iterable[str]:
        """Answers the leaders who may be the casualty although their counters were not there."""


@runtime_checkable
class Succeeds(Protocol):
    def succeeds(self, turn: Turn, leader: str) -> bool:
        """Answers True if the rule has dealt with a leader's death in a way of its own."""


@runtime_checkable
class BeforeReturn(Protocol):
    def before_return(self, turn: Turn, leader: str) -> None:
        """May forbid a removed leader's return."""


@runtime_checkable
class FreesReturn(Citing, Protocol):
    def frees_return(self, position: Position, leader: str) -> bool:
        """Answers True if this leader's return costs no political points."""


@dataclass(frozen=True)
class Remark:
    text: str
    alarming: bool = False


@runtime_checkable
class RemarksOnLeader(Protocol):
    def remarks_on(self, position: Position, leader: str) -> Iterable[Remark]:
        """Answers what the leader's page should say of him under this rule."""
