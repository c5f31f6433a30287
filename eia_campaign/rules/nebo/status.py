"""The status track (NEBO §3): no manipulation, drift every month at war, influence, and a shift to morale."""

from eia_campaign.engine.turn import Why
from eia_campaign.engine.values import Amount
from eia_campaign.engine.words import signed
from eia_campaign.rules.base.diplomacy.drift import Drift
from eia_campaign.rules.empires.in_force import InForce
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.rule import Rule, rule
from eia_campaign.rules.empires.turn import Turn


@rule("nebo.no-manipulation")
class NoManipulation(Rule):
    abolishes = ("manipulation",)


@rule("nebo.drift", replaces=("base.drift",))
class DriftAtWar(Drift):
    def drifts(self, turn: Turn, power: str) -> bool:
        return bool(turn.enemies(power)) or super().drifts(turn, power)


@rule("nebo.influence")
class Influence(Rule):
    def in_force(self, position: Position, in_force: InForce) -> None:
        for power in position.rulebook.power:
            square = position.square(power)
            in_force.set("influence", power, square.modifier, self.why(f"The status modifier of {square.zone.title()}"))


@rule("nebo.morale")
class MoraleShift(Rule):
    per_point: Amount

    def in_force(self, position: Position, in_force: InForce) -> None:
        for power in position.rulebook.power:
            square = position.square(power)
            text = f"{signed(self.per_point)} times the drift number of {signed(square.drift)}"
            why = Why(text, self.source, square.figure("drift").provisional)
            in_force.set("morale_shift", power, self.per_point * square.drift, why)
