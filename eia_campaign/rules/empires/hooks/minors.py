"""The hooks into war on minor countries, and their changing hands."""

from collections.abc import Iterable, Sequence
from typing import Protocol, runtime_checkable

from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.turn import Turn


@runtime_checkable
class AfterDeclaringOnMinor(Protocol):
    def after_declaring_on_minor(self, turn: Turn, power: str, minor: str) -> None:
        """Acts after a declaration of war on a neutral minor."""


@runtime_checkable
class BeforeControl(Protocol):
    def before_control(self, turn: Turn, minor: str) -> None:
        """May forbid the roll for control of an attacked minor."""


@runtime_checkable
class ControlModifiers(Protocol):
    def control_modifiers(self, position: Position, power: str, minor: str) -> Iterable[tuple[int, str]]:
        """Answers what the rule adds to a power's roll for control, and why."""


@runtime_checkable
class AfterControl(Protocol):
    def after_control(self, turn: Turn, minor: str, contenders: Sequence[str], victor: str) -> None:
        """Acts after the roll for control, if a power has taken the minor."""


@runtime_checkable
class BeforeCeding(Protocol):
    def before_ceding(self, turn: Turn, minor: str) -> None:
        """May forbid giving a minor away outside a formal peace."""


@runtime_checkable
class AfterFreeing(Protocol):
    def after_freeing(self, turn: Turn, minor: str) -> None:
        """Acts after a conquered minor is made a free state."""


@runtime_checkable
class BeforeCombining(Protocol):
    def before_combining(self, turn: Turn, name: str) -> None:
        """May forbid a new political combination."""
