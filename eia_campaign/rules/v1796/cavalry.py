"""Cavalry options (1796 §5.4): horsemen alone get away easily, and horses are the first to starve."""

from typing import Annotated

from eia_campaign.rules.empires.rule import Rule, rule
from eia_campaign.rules.empires.settings import Setting


@rule("1796.cavalry", title="Cavalry options")
class CavalryOptions(Rule):
    """Horsemen alone get away easily, and horses starve first."""

    withdrawal: Annotated[int, Setting("Strategic rating with which cavalry alone withdraws", least=0)]
    besieged_over: Annotated[int, Setting("Under siege, one loss is cavalry if there are more than", least=0)]
    rough_over: Annotated[int, Setting("In rough terrain, one is cavalry if there are more than", least=0)]

    @property
    def cavalry_withdraws(self) -> int:
        return self.withdrawal

    def costs_cavalry(self, lost: int, *, besieged: bool, rough: bool) -> bool:
        return (besieged and lost > self.besieged_over) or (rough and lost > self.rough_over)
