"""Drift: as a quarter closes, each marker moves toward the middle of the track by its square's number."""

from eia_campaign.engine.turn import Why
from eia_campaign.rules.base.calendar.months import Months
from eia_campaign.rules.empires.rule import Rule, rule
from eia_campaign.rules.empires.turn import Turn


@rule("base.drift", title="Drift")
class Drift(Rule):
    """Each quarter the markers move toward the middle of the track."""

    def drifts(self, turn: Turn, power: str) -> bool:
        return turn.rule(Months).ends_quarter(turn.month)

    def month_closes(self, turn: Turn) -> None:
        for power in turn.rulebook.power:
            if self.drifts(turn, power):
                square = turn.square(power)
                why = Why(f"drift from {square.name}", self.source, square.figure("drift").provisional)
                turn.shift_status(power, square.drift, why)
