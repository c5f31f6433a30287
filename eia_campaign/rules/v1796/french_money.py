"""What France lacks each quarter (1796 §4.1, §4.2): money for not being dominant, and for the depression."""

from eia_campaign.engine.values import Money
from eia_campaign.rules.empires.in_force import InForce
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.rule import Rule, rule


@rule("1796.french-dominance", title="France is not dominant")
class FrenchDominance(Rule):
    """France collects less each quarter until it is dominant."""

    power: str
    money: Money

    def picks_instead(self, position: Position, phase: str, usual: str) -> str | None:
        """Until France is dominant, a power that has become dominant in play picks its place instead."""
        if usual != self.power or position.is_dominant(self.power):
            return None
        for start in position.rulebook.starts:
            if position.is_dominant(start.power) and not start.dominant:
                return start.power
        return None

    def in_force(self, position: Position, in_force: InForce) -> None:
        if not position.is_dominant(self.power):
            in_force.add("income", self.power, self.money, self.why("Not a dominant power"))


@rule("1796.french-depression", title="The French depression")
class FrenchDepression(Rule):
    """France collects less until Napoleon A comes."""

    leader: str
    money: Money

    def in_force(self, position: Position, in_force: InForce) -> None:
        if not position.at_top_rank(self.leader):
            emperor = position.rulebook.ranks[self.leader][-1]
            in_force.add("income", emperor.power, self.money, self.why(f"Depression, until {emperor.name} appears"))
