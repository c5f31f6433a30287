"""The order of moving at sea and on land, in which one power picks its place each month."""

from typing import Annotated, Literal

from pydantic import Field

from eia_campaign.engine.commands import Command
from eia_campaign.engine.month import Month
from eia_campaign.engine.picks import ActingPower
from eia_campaign.engine.state import Table
from eia_campaign.engine.values import Record
from eia_campaign.engine.words import listed
from eia_campaign.rules.empires.hooks.turns import PicksInstead
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.rule import Rule, rule
from eia_campaign.rules.empires.settings import Setting
from eia_campaign.rules.empires.turn import Turn


class Picked(Record):
    month: Month
    power: str
    place: int


PICKED: Table[Picked] = Table("order", Picked, powers=lambda key, row: (row.power,), kind="calendar")


class PickPlace(Command):
    """Say when the power that has the choice moves this month."""

    label = "Pick a place in the order"
    kind = "calendar"
    for_players = True

    type: Literal["order.pick"] = "order.pick"
    power: ActingPower
    phase: Literal["naval", "land"]
    place: Annotated[int, Field(ge=1, le=12)] = Field(description="1 is first.")

    def run(self, turn: Turn) -> str:
        order = turn.rule(Order)
        picker = order.picker(turn, self.phase)
        if picker != self.power:
            who = turn.name(picker) if picker else "No power"
            turn.forbid(f"{who} has the choice in the {self.phase} phase.", order.source)
        turn.set(PICKED, self.phase, Picked(month=turn.month, power=self.power, place=self.place))
        return f"The {self.phase} order is {listed(order.told(turn, self.phase))}"


@rule("base.order", title="The order of moving")
class Order(Rule):
    """The powers move in a set order at sea and on land. One power picks its place."""

    commands = (PickPlace,)
    reports = (PICKED,)

    sequences: Annotated[
        dict[str, tuple[str, ...]],
        Setting(
            "Order of moving",
            names="order",
            key="phase",
            value="Powers in order. The one that picks its place stands last",
            dispensable=True,
        ),
    ]
    """Each phase's order. The power that usually picks stands last. Any that are not listed move after the rest."""

    def picker(self, position: Position, phase: str) -> str | None:
        """Answers the power that picks its place in this phase, if it is in the game."""
        picker = self.sequences[phase][-1]
        for each in position.rules.having(PicksInstead):
            if instead := each.picks_instead(position, phase, picker):
                picker = instead
                break
        return picker if picker in position.rulebook.power else None

    def told(self, position: Position, phase: str) -> list[str]:
        """Names the powers in the order in which they move this month."""
        picked = position.state.get(PICKED, phase)
        if picked and picked.month != position.month:
            picked = None
        picker = picked.power if picked else self.picker(position, phase)
        powers = position.rulebook.power
        in_order = dict.fromkeys([*self.sequences[phase], *powers])
        names = [position.name(power) for power in in_order if power in powers and power != picker]
        if picked:
            names.insert(picked.place - 1, position.name(picked.power))
        elif picker:
            names.append(f"and {position.name(picker)} where it picks")
        return names
