"""What the ledger needs of a game, and no more."""

from collections.abc import Iterable, Mapping
from typing import Protocol

from pydantic import BaseModel

from eia_campaign.engine.audiences import Showing
from eia_campaign.engine.commands import Command
from eia_campaign.engine.state import State
from eia_campaign.engine.turn import Context, Turn


class Game(Protocol):
    """A game under one frozen set of rules."""

    @property
    def commands(self) -> Mapping[str, type[Command]]:
        """The commands that the rules in force bring, by type."""

    @property
    def power_names(self) -> Mapping[str, str]:
        """The seats, by key."""

    @property
    def rolls(self) -> Mapping[str, int]:
        """The dice that each roll of the calendar takes."""

    def under(self, state: State) -> "Game":
        """The same game, with whatever change of rules is in force in that state."""

    def with_figures(self, entered: Mapping[str, str]) -> "Game":
        """The same game, with the figures that its game master has entered."""

    def asks_for(self, figure: str) -> bool:
        """Whether this is a figure that no rule text prints, so that the game master's box is the authority."""

    def check_figure(self, figure: str, value: str) -> None:
        """Refuses a value that could not have been entered for it."""

    def position(self, state: State) -> object:
        """The state as this game's commands and pages read it."""

    def turn(self, state: State, context: Context) -> Turn: ...

    def open(self, turn: Turn, period: int | None) -> str:
        """Writes a whole position for the first entry, by default for the game's first period."""

    def is_over(self, state: State) -> bool: ...

    def showings(self, state: State) -> Iterable[Showing]:
        """The secrets that one seat has chosen to show to another."""

    def period_name(self, period: int) -> str: ...

    def report(self, state: State, seq: int) -> BaseModel:
        """A state that has passed the view function, as the API gives it."""
