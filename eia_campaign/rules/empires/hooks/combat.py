"""The hooks into battles and sieges."""

from collections.abc import Iterable
from typing import Protocol, runtime_checkable

from eia_campaign.engine.turn import Why
from eia_campaign.rules.empires.hooks import Citing
from eia_campaign.rules.empires.results import Result
from eia_campaign.rules.empires.turn import Turn


@runtime_checkable
class AfterBattle(Protocol):
    def after_battle(self, turn: Turn, result: Result) -> None:
        """Acts after every battle, recorded or fought. It may roll, so it may not refuse."""


@runtime_checkable
class AfterSiege(Protocol):
    def after_siege(self, turn: Turn, place: str, victor: str, loser: str) -> None:
        """Acts after a city has fallen or has thrown back an assault."""


@runtime_checkable
class Engages(Protocol):
    def engages(self, fleets: int, ships: int, losses: int) -> Iterable[Why]:
        """Answers what the rule has to say about one side of a naval battle."""


@runtime_checkable
class CavalryWithdraws(Citing, Protocol):
    @property
    def cavalry_withdraws(self) -> int:
        """The strategic rating with which a force of cavalry alone withdraws. Zero gives it none."""
