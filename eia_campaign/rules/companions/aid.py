"""One rule of a companion game: its numbers, its commands, and what it shows on the game's page."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, TypeVar

from eia_campaign.engine.commands import Command
from eia_campaign.engine.state import Table
from eia_campaign.engine.turn import Why
from eia_campaign.engine.values import Record
from eia_campaign.rules.companions.panels import Panel
from eia_campaign.rules.companions.turn import Position, Turn

AIDS: dict[str, type["Aid"]] = {}
A = TypeVar("A", bound="Aid")
Occasion = Literal["turn_opens", "turn_ends", "game_ends"]


@dataclass(frozen=True)
class Question:
    """A number that the players read off the board, and the row that keeps it. The row's value is the default."""

    key: str
    label: str
    table: Table[int]
    row: str
    source: str
    least: int = 0
    most: int = 100


class Aid(Record):
    """One rule of a companion game, as `Rule` is one of Empires in Arms.

    Fields are settings, filled from the rule's fixture row. A setting added later needs a default.
    """

    id: ClassVar[str]
    commands: ClassVar[tuple[type[Command], ...]] = ()
    reports: ClassVar[tuple[Table[Any], ...]] = ()
    """The rule's tables that the API's state shows."""

    source: str

    def why(self, text: str) -> Why:
        return Why(text, self.source)

    def open(self, turn: Turn) -> None:
        """Writes the rule's part of the opening position."""

    def panels(self, position: Position) -> Iterable[Panel]:
        """Lists what the rule shows on the game's page."""
        return ()

    def asks(self, position: Position, occasion: Occasion) -> Iterable[Question]:
        """Lists the numbers that must be on record before the hook named by `occasion` runs."""
        return ()

    def settle(self, turn: Turn) -> None:
        """Acts on whatever has just become true. It may not refuse or roll."""

    def turn_opens(self, turn: Turn) -> None: ...

    def turn_ends(self, turn: Turn) -> None: ...

    def game_ends(self, turn: Turn) -> None:
        """May award last points."""

    def winners(self, position: Position) -> Sequence[str] | None:
        """Answers the winners, if they are not simply those with the most points. A later rule's answer wins."""
        return None


def aid(id: str) -> Callable[[type[A]], type[A]]:
    """Registers a rule under an id that never changes, since pinned rules name it."""

    def register(declared: type[A]) -> type[A]:
        if id in AIDS:
            raise ValueError(f"Two rules are named {id}.")
        declared.id = id
        AIDS[id] = declared
        return declared

    return register
