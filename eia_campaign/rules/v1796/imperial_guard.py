"""The Imperial Guards (1796 §2.2, §2.3): France's waits for Napoleon A, and both are weaker at first."""

from typing import Annotated

from eia_campaign.rules.base.calendar.dated_values import DatedTable
from eia_campaign.rules.empires.in_force import InForce
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.rule import Rule, rule
from eia_campaign.rules.empires.settings import Setting


@rule("1796.imperial-guard", title="The French Imperial Guard")
class ImperialGuard(Rule):
    """The Imperial Guard waits for Napoleon A."""

    leader: str
    corps: Annotated[str, Setting("The corps that waits")]

    def in_force(self, position: Position, in_force: InForce) -> None:
        if not position.at_top_rank(self.leader):
            in_force.withhold(position.leader(self.leader).power, self.corps, self.source)


@rule("1796.guard-shift", title="Weaker guards at first")
class GuardShift(DatedTable):
    """The guards' largest shift follows the dated values."""

    measures = ("guard_shift",)
