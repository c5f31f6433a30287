"""What the options and the bot need to know of the boxed game: resources, and a few facts of the board."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from eia_campaign.engine.buttons import Button
from eia_campaign.engine.commands import Choice, Pick
from eia_campaign.engine.refusals import Impossible
from eia_campaign.engine.state import Table, by_key
from eia_campaign.engine.turn import Why
from eia_campaign.engine.values import Record
from eia_campaign.engine.words import counted, plain
from eia_campaign.rules.companions.aid import Aid, Question, aid
from eia_campaign.rules.companions.panels import Panel
from eia_campaign.rules.companions.turn import Position, Turn
from eia_campaign.rules.companions.turns import Asking, TableCommand

RESOURCES: Table[int] = Table("cov_resources", int, powers=by_key, kind="money")
MARKS: Table[bool] = Table("cov_marks", bool)
ALLIES = ("austria", "britain", "russia")
Units = Annotated[int, Field(ge=0, le=100)]

# The titles of the panels that several rules share.
DIPLOMACY = "Diplomacy"
GOVERNMENT = "Government"
BATTLES = "Battles"


def held(position: Position, power: str) -> int:
    return position.state.get(RESOURCES, power) or 0


def gain(turn: Turn, power: str, amount: int, why: Why) -> None:
    """Gives a power resources, or takes them if the amount is negative."""
    if not amount:
        return
    verb = "gains" if amount > 0 else "spends"
    resources = counted(abs(amount), "resource")
    left = held(turn, power) + amount
    text = f"{turn.name(power)} {verb} {resources}, and has {left}: {why.text}"
    turn.add(RESOURCES, power, amount, Why(text, why.rule))


def holdings(position: Position, label: str, source: str) -> list[Question]:
    """Makes a question for each power's resources."""
    return [
        Question(power, f"{name}'s {label}", RESOURCES, power, source) for power, name in position.power_names.items()
    ]


class Mark(Record):
    """A yes-or-no fact of the board, with the words for when it is so and for when it is not."""

    key: str
    so: str
    not_so: str

    def holds(self, position: Position) -> bool:
        return bool(position.state.get(MARKS, self.key))

    def told(self, so: bool) -> str:
        return self.so if so else self.not_so

    def button(self, position: Position) -> Button:
        wanted = not self.holds(position)
        return Button(SetMark, {"mark": self.key, "so": wanted}, text=f"Record: {self.told(wanted)}")


class Marked(Aid):
    """A rule that depends on a mark."""

    mark: ClassVar[Mark]


def _marks(position: Position) -> dict[str, Marked]:
    return {each.mark.key: each for each in position.having(Marked)}


def _choices(position: Position) -> Iterator[Choice]:
    return (Choice(key, each.mark.so) for key, each in _marks(position).items())


class SetMark(TableCommand):
    """Tell the record what has changed on the board."""

    label = "A change on the board"

    type: Literal["cov.mark"] = "cov.mark"
    mark: Annotated[str, Pick("fact of the board", _choices)] = Field(title="What")
    so: bool = Field(True, title="This is so")

    def run(self, turn: Turn) -> str:
        mark = _marks(turn)[self.mark].mark
        if mark.holds(turn) == self.so:
            raise Impossible("The record has that already.")
        turn.set(MARKS, self.mark, self.so)
        return mark.told(self.so)


class SetResources(Asking):
    """What each power holds now, after its income or its spending in the boxed game."""

    label = "Enter resources"
    kind = "money"
    direct = True

    type: Literal["cov.resources"] = "cov.resources"

    @classmethod
    def questions(cls, position: Position) -> list[Question]:
        return holdings(position, "resources", position.rule(Resources).source)

    def run(self, turn: Turn) -> str:
        self.take_answers(turn)
        return "Resources are counted"


class Saver(Aid):
    """A rule that lets resources outlast their turn."""

    most_saved: int


@aid("cov.resources")
class Resources(Aid):
    commands = (SetResources, SetMark)
    reports = (RESOURCES, MARKS)

    def open(self, turn: Turn) -> None:
        for power in turn.power_names:
            turn.set(RESOURCES, power, 0)

    def turn_ends(self, turn: Turn) -> None:
        saver = turn.find(Saver)
        most_saved = saver.most_saved if saver else 0
        for power, name in turn.power_names.items():
            saved = min(held(turn, power), most_saved)
            if lost := held(turn, power) - saved:
                turn.add(RESOURCES, power, -lost, self.why(f"{name} loses {counted(lost, 'unspent resource')}."))
            if saver and saved:
                turn.note(saver.why(f"{name} saves {counted(saved, 'resource')} for the next turn."))

    def panels(self, position: Position) -> Iterator[Panel]:
        facts = [(name, plain(held(position, power))) for power, name in position.power_names.items()]
        yield Panel("Resources", facts, buttons=[Button(SetResources)])
