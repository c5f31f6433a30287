"""A companion game under its chosen options, as the ledger sees a game."""

from collections.abc import Iterable, Mapping
from typing import Literal

from pydantic import BaseModel, ConfigDict, JsonValue

from eia_campaign.engine import turn as engine
from eia_campaign.engine.audiences import Showing
from eia_campaign.engine.commands import Command
from eia_campaign.engine.state import State
from eia_campaign.engine.values import Record
from eia_campaign.rules.companions.aid import AIDS
from eia_campaign.rules.companions.turn import PROGRESS, Position, Progress, Turn


class ChosenRule(Record):
    rule: str
    source: str
    settings: dict[str, JsonValue] = {}


class CompanionRules(Record):
    """The rules that a companion game is pinned to."""

    format: Literal[1] = 1
    game: str
    powers: tuple[tuple[str, str], ...]
    turns: tuple[str, ...] = ()
    """The names of the turns. The game ends with the last or, if none is named, when the players say so."""
    rules: tuple[ChosenRule, ...]


class CompanionReport(BaseModel):
    """The rules in force add their own tables, such as `points`."""

    model_config = ConfigDict(extra="allow")

    seq: int
    game: str
    turn: int
    finished: bool
    winners: tuple[str, ...]
    rules: list[str]


class Companion:
    def __init__(self, document: Mapping[str, object]) -> None:
        self.rules = CompanionRules.model_validate(document)
        self.aids = [AIDS[row.rule].model_validate({**row.settings, "source": row.source}) for row in self.rules.rules]
        self.power_names = dict(self.rules.powers)
        self.commands: dict[str, type[Command]] = {
            command.type_name(): command for each in self.aids for command in each.commands
        }
        self.rolls: Mapping[str, int] = {}

    # These games have no figures from the box, no changes of rules and no sheets to show.
    def under(self, state: State) -> "Companion":
        return self

    def with_figures(self, entered: Mapping[str, str]) -> "Companion":
        return self

    def asks_for(self, figure: str) -> bool:
        return False

    def check_figure(self, figure: str, value: str) -> None:
        raise ValueError("This game has no figures.")

    def showings(self, state: State) -> Iterable[Showing]:
        return ()

    def position(self, state: State) -> Position:
        return Position(self.power_names, self.rules.turns, self.aids, state)

    def turn(self, state: State, context: engine.Context) -> Turn:
        return Turn(self.position(state), context)

    def open(self, turn: engine.Turn, period: int | None) -> str:
        assert isinstance(turn, Turn)
        turn.set(PROGRESS, "now", Progress(turn=period or 1))
        for each in self.aids:
            each.open(turn)
        turn.open_period()
        first_turn = self.period_name(turn.number).replace("Turn", "turn", 1)
        return f"The game opens with {first_turn}"

    def is_over(self, state: State) -> bool:
        return state[PROGRESS, "now"].finished

    def period_name(self, period: int) -> str:
        return self.position(State()).turn_name(period)

    def report(self, state: State, seq: int) -> CompanionReport:
        return CompanionReport(
            **{table.name: state.table(table.name) for each in self.aids for table in each.reports},
            **vars(state[PROGRESS, "now"]),
            seq=seq,
            game=self.rules.game,
            rules=[each.id for each in self.aids],
        )
