"""Dominant powers, whose troops fight better. This is not the Dominant zone of the status track."""

from typing import Literal

from pydantic import Field

from eia_campaign.engine.commands import Command, Reason
from eia_campaign.engine.picks import ActingPower
from eia_campaign.engine.refusals import Impossible
from eia_campaign.rules.base.forces.morale import FIGURES
from eia_campaign.rules.empires.in_force import InForce
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.rule import Rule, rule
from eia_campaign.rules.empires.tables import DOMINANT
from eia_campaign.rules.empires.turn import Turn


class SetDominance(Command):
    """A power has met, or no longer meets, its conditions for being a dominant power."""

    label = "Gain or lose dominance"
    kind = "status"

    type: Literal["dominance.set"] = "dominance.set"
    power: ActingPower
    dominant: bool = Field(title="Is a dominant power")
    reason: Reason

    def run(self, turn: Turn) -> str:
        if turn.state[DOMINANT, self.power] == self.dominant:
            raise Impossible("The record already says so.", field="dominant")
        return make_dominant(turn, self.power, self.dominant)


def make_dominant(turn: Turn, power: str, dominant: bool) -> str:
    now = "now" if dominant else "no longer"
    title = f"{turn.name(power)} is {now} a dominant power"
    turn.set(DOMINANT, power, dominant, turn.rule(Dominance).why(f"{title}."))
    return title


@rule("base.dominance", title="Dominant powers")
class Dominance(Rule):
    """A dominant power's troops fight better."""

    commands = (SetDominance,)

    def open(self, turn: Turn) -> None:
        for start in turn.rulebook.starts:
            turn.set(DOMINANT, start.power, start.dominant)

    def in_force(self, position: Position, in_force: InForce) -> None:
        for power, dominant in position.state.rows(DOMINANT).items():
            if not dominant:
                continue
            for measure, key in FIGURES.items():
                figure = position.figures.get(f"{key.format(power)}.dominant")
                if figure and figure.known:
                    in_force.set(measure, power, figure.number, figure.why("As a dominant power"))
