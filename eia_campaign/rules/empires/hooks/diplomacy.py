"""The hooks into declarations of war, alliances and peace."""

from typing import Protocol, runtime_checkable

from eia_campaign.rules.empires.records.politics import Declaration
from eia_campaign.rules.empires.turn import Turn


@runtime_checkable
class BeforeDeclaring(Protocol):
    def before_declaring(self, turn: Turn, power: str, on: str) -> None:
        """May forbid a declaration of war. It is not asked about the answer to a call."""


@runtime_checkable
class AfterDeclaring(Protocol):
    def after_declaring(self, turn: Turn, declaration: Declaration) -> None:
        """Acts after a declaration on a major power, or after the answer to a call."""


@runtime_checkable
class AfterBreaking(Protocol):
    def after_breaking(self, turn: Turn, power: str, ally: str) -> None:
        """Acts after any breach of an alliance, once its price is paid."""


@runtime_checkable
class BeforePeace(Protocol):
    def before_peace(self, turn: Turn, kind: str, power: str, enemy: str) -> None:
        """May forbid a peace."""


@runtime_checkable
class AfterSurrender(Protocol):
    def after_surrender(self, turn: Turn, loser: str) -> None:
        """Acts after a surrender, before its terms are picked."""
