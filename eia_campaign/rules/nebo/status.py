"""The status track (NEBO §3): no manipulation, drift every month at war, influence, and a shift to morale."""

from typing import Annotated

from eia_campaign.engine.turn import Why
from eia_campaign.engine.values import Amount
from eia_campaign.engine.words import signed
from eia_campaign.rules.base.diplomacy.drift import Drift
from eia_campaign.rules.empires.in_force import InForce
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.rule import Rule, rule
from eia_campaign.rules.empires.settings import Setting
from eia_campaign.rules.empires.turn import Turn


@rule("nebo.no-manipulation", title="No economic manipulation")
class NoManipulation(Rule):
    """Money cannot be traded for status."""

    abolishes = ("manipulation",)


@rule("nebo.drift", title="Drift every month at war", replaces=("base.drift",))
class DriftAtWar(Drift):
    """Markers drift in each month of war, in place of the quarter's drift."""

    def drifts(self, turn: Turn, power: str) -> bool:
        return bool(turn.enemies(power)) or super().drifts(turn, power)


@rule("nebo.influence", title="Influence among the minors")
class Influence(Rule):
    """Status modifies the roll for control."""

    def in_force(self, position: Position, in_force: InForce) -> None:
        for power in position.rulebook.power:
            square = position.square(power)
            in_force.set("influence", power, square.modifier, self.why(f"The status modifier of {square.zone.title()}"))


@rule("nebo.morale", title="Status shifts morale")
class MoraleShift(Rule):
    """A power's square changes its land morale."""

    per_point: Annotated[Amount, Setting("Morale for each point of status modifier")]

    def in_force(self, position: Position, in_force: InForce) -> None:
        for power in position.rulebook.power:
            square = position.square(power)
            text = f"{signed(self.per_point)} times the drift number of {signed(square.drift)}"
            why = Why(text, self.source, square.figure("drift").provisional)
            in_force.set("morale_shift", power, self.per_point * square.drift, why)
