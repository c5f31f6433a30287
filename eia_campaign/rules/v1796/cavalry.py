"""Cavalry options (1796 §5.4): horsemen alone get away easily, and horses are the first to starve."""

from eia_campaign.rules.empires.rule import Rule, rule


@rule("1796.cavalry")
class CavalryOptions(Rule):
    withdrawal: int
    besieged_over: int
    rough_over: int

    @property
    def cavalry_withdraws(self) -> int:
        return self.withdrawal

    def costs_cavalry(self, lost: int, *, besieged: bool, rough: bool) -> bool:
        return (besieged and lost > self.besieged_over) or (rough and lost > self.rough_over)
