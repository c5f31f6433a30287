"""Peace terms C.10.a and C.10.b (1796 §5.1): stopping Britain's deduction of victory points, and resuming it."""

from eia_campaign.rules.base.diplomacy.treaties import binding, end
from eia_campaign.rules.base.diplomacy.victory import NO_DEDUCTION, QuarterlyVictory
from eia_campaign.rules.base.peace.terms import Demand, Effect, effect
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.politics import TREATIES
from eia_campaign.rules.empires.rule import Rule, rule
from eia_campaign.rules.empires.turn import Turn


@rule("1796.deduction-terms", title="Stopping Britain's deduction")
class DeductionTerms(Rule):
    """Two peace terms stop and resume Britain's deduction of victory points."""

    power: str

    def open(self, turn: Turn) -> None:
        self.warn_if_idle(turn)

    def warn_if_idle(self, turn: Turn) -> None:
        """Notes that the terms do nothing, if the campaign scores no quarterly victory points."""
        if not turn.find(QuarterlyVictory):
            text = f"This campaign scores no quarterly victory points, so {turn.name(self.power)}'s deduction"
            turn.note(self.why(f"{text} and peace terms C.10.a and C.10.b do nothing."))


@effect("1796.stop-deduction")
class StopDeduction(Effect):
    """C.10.a: Britain can no longer deduct victory points from the power that picks it."""

    def bar(self, position: Position, demand: Demand) -> str | None:
        power = position.rule(DeductionTerms).power
        if demand.loser == power and demand.surrender and demand.unconditional:
            return None
        return f"Only a power to which {position.name(power)} surrenders unconditionally can pick it."

    def apply(self, turn: Turn, demand: Demand) -> None:
        text = f"{turn.name(demand.loser)} cannot deduct victory points from {turn.name(demand.victor)}"
        self.impose(turn, demand, NO_DEDUCTION, text, None, outlasts_war=True)
        turn.rule(DeductionTerms).warn_if_idle(turn)


@effect("1796.resume-deduction")
class ResumeDeduction(Effect):
    """C.10.b: Britain can deduct again from a power that has picked C.10.a against it."""

    def bar(self, position: Position, demand: Demand) -> str | None:
        if binding(position, NO_DEDUCTION, demand.victor, demand.loser):
            return None
        return f"{position.name(demand.loser)} has not picked C.10.a against {position.name(demand.victor)}."

    def apply(self, turn: Turn, demand: Demand) -> None:
        for key, treaty in turn.state.rows(TREATIES).items():
            if treaty.kind == NO_DEDUCTION and treaty.binds(demand.victor, demand.loser):
                end(turn, key)
