"""Who is at war and who is allied."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar, Literal

from pydantic import Field

from eia_campaign.engine.commands import Command, Reason
from eia_campaign.engine.month import Month
from eia_campaign.engine.picks import AnyPower
from eia_campaign.engine.refusals import Impossible, Malformed
from eia_campaign.engine.turn import Why
from eia_campaign.engine.words import listed
from eia_campaign.rules.empires.facts import WarBegun
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.rule import Event, Rule
from eia_campaign.rules.empires.tables import ALLIANCES, WARS, Alliance, War, pair
from eia_campaign.rules.empires.turn import Turn

Relation = Literal["war", "alliance", "peace"]


def relation_of(turn: Turn, first: str, second: str) -> Relation:
    if turn.at_war(first, second):
        return "war"
    if turn.allied(first, second):
        return "alliance"
    return "peace"


def relate(turn: Turn, first: str, second: str, relation: Relation, rule: str = "") -> None:
    """Puts two powers at war, in alliance or at peace, in place of how they stood. It charges nothing."""
    both = f"{turn.name(first)} and {turn.name(second)}"
    key = pair(first, second)
    turn.remove(WARS, key, Why(f"{both} are no longer at war.", rule))
    turn.remove(ALLIANCES, key, Why(f"{both} are no longer allied.", rule))
    if relation == "war":
        why = Why(f"{both} are at war.", rule, fact=WarBegun(first=first, second=second))
        turn.set(WARS, key, War(since=turn.month), why)
    elif relation == "alliance":
        turn.set(ALLIANCES, key, Alliance(since=turn.month), Why(f"{both} are allied.", rule))


def two_different(power: str, other: str, field: str) -> None:
    """Refuses a command that names the same power twice."""
    if power == other:
        raise Malformed("Choose two different powers.", field=field)


class SetRelation(Command):
    """Say how two powers stand. This only puts the record right: no political points change hands."""

    label = "Set a war or alliance"
    kind = "correction"

    type: Literal["relation.set"] = "relation.set"
    power: AnyPower
    other: AnyPower = Field(title="And")
    relation: Relation = Field(title="Are in a state of")
    reason: Reason

    def run(self, turn: Turn) -> str:
        two_different(self.power, self.other, "other")
        if relation_of(turn, self.power, self.other) == self.relation:
            raise Impossible("The record already says so.", field="relation")
        relate(turn, self.power, self.other, self.relation)
        return f"The record is set for {turn.name(self.power)} and {turn.name(self.other)}"


class Relations(Rule):
    """The site keeps the record of who is at war and who is allied. `deals/rule.py` completes the rule."""

    commands: ClassVar[tuple[type[Command], ...]] = (SetRelation,)

    def open(self, turn: Turn) -> None:
        for row in turn.rulebook.relations:
            relate(turn, row.first, row.second, row.kind, row.source)

    def events(self, position: Position, first: Month, last: Month) -> Iterator[Event]:
        for key, alliance in position.state.rows(ALLIANCES).items():
            if alliance.until:
                powers = tuple(key.split("/"))
                why = Why(f"The forced alliance of {listed(map(position.name, powers))} ends.", alliance.rule or "")
                yield Event(alliance.until, why, powers, partial(Turn.remove, table=ALLIANCES, key=key, why=why))
