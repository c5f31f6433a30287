"""A companion game's state, read under its rules, and a command in progress there."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Protocol, TypeVar, runtime_checkable

from eia_campaign.engine import turn as engine
from eia_campaign.engine.changes import Change
from eia_campaign.engine.refusals import Impossible
from eia_campaign.engine.state import TABLES, State, Table, by_key
from eia_campaign.engine.turn import Moment, Why
from eia_campaign.engine.undoing import restore, undone
from eia_campaign.engine.values import Record
from eia_campaign.engine.words import gains, plain, sentence
from eia_campaign.rules.companions.panels import Panel

A = TypeVar("A")
R = TypeVar("R", bound=Record)


class Progress(Record):
    turn: int
    finished: bool = False
    winners: tuple[str, ...] = ()


PROGRESS: Table[Progress] = Table("progress", Progress)
POINTS: Table[int] = Table("points", int, powers=by_key, kind="victory")


@runtime_checkable
class Playing(Protocol):
    """The methods of `Aid` that a position and a turn call."""

    def panels(self, position: "Position") -> Iterable[Panel]: ...

    def settle(self, turn: "Turn") -> None: ...


class Position:
    def __init__(
        self, power_names: Mapping[str, str], turn_names: Sequence[str], aids: Sequence[Record], state: State
    ) -> None:
        self.power_names = power_names
        self.turn_names = turn_names
        self.aids = aids
        self.state = state

    @property
    def progress(self) -> Progress:
        return self.state[PROGRESS, "now"]

    @property
    def number(self) -> int:
        """The number of the current turn of the game."""
        return self.progress.turn

    def name(self, key: str) -> str:
        return self.power_names[key]

    def turn_name(self, number: int) -> str:
        if 0 < number <= len(self.turn_names):
            return f"Turn {number}, {self.turn_names[number - 1]}"
        return f"Turn {number}"

    def points(self, power: str) -> int:
        return self.state.get(POINTS, power) or 0

    def having(self, kind: type[A]) -> list[A]:
        """Lists the rules in force that are of that kind."""
        return [each for each in self.aids if isinstance(each, kind)]

    def find(self, kind: type[R]) -> R | None:
        return next(iter(self.having(kind)), None)

    def rule(self, kind: type[R]) -> R:
        if found := self.find(kind):
            return found
        raise Impossible("This game does not use the option that this needs.")

    def panels(self) -> list[Panel]:
        """Lists the panels of all the rules, joined by title, with the leading ones first."""
        joined: dict[str, Panel] = {}
        for rule in self.having(Playing):
            for panel in rule.panels(self):
                so_far = joined.get(panel.title, Panel(panel.title))
                joined[panel.title] = so_far.joined_with(panel)
        return sorted(joined.values(), key=lambda panel: not panel.leads)


class Turn(Position, engine.Turn):
    def __init__(self, position: Position, context: engine.Context) -> None:
        Position.__init__(self, position.power_names, position.turn_names, position.aids, position.state)
        engine.Turn.__init__(self, position.state, context)

    @property
    def moment(self) -> Moment:
        return Moment(self.number, "", str(self.number))

    def score(self, power: str, points: int, why: Why) -> None:
        """Gives a power victory points, or takes them away.

        `why` gives the cause in a few words. The power, the points and the new total are added here.
        """
        if points:
            text = f"{self.name(power)} {gains(points)} VP and now has {plain(self.points(power) + points)}"
            self.add(POINTS, power, points, replace(why, text=sentence(f"{text}: {why.text}")))

    def settle(self) -> None:
        for each in self.having(Playing):
            each.settle(self)

    def undo(self, changes: Sequence[Change], period: int) -> None:
        if any(change.table == PROGRESS.name for change in changes):
            raise Impossible("The end of a turn or of the game is taken back by a rewind.")
        for change in reversed(changes):
            if change.amount is None:
                restore(self, change)
            elif change.table == POINTS.name:
                self.score(change.key, -int(change.amount), Why("the reversal of an earlier entry", change.rule))
            elif (self.state.get(TABLES[change.table], change.key) or 0) < change.amount:
                raise Impossible("What that entry gave has been spent or has lapsed. Rewind instead.")
            else:
                self.add(TABLES[change.table], change.key, -int(change.amount), undone(change))
