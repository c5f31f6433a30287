"""Formal peace without victory (1796 §5.2), and the two options of the boxed game that it mentions."""

from eia_campaign.rules.base.peace.making import PeaceRule, kinds_in_force
from eia_campaign.rules.empires.rule import Rule, rule
from eia_campaign.rules.empires.turn import Turn


@rule("1796.peace-without-victory")
class PeaceWithoutVictory(PeaceRule):
    """Its two kinds of peace are all in its settings."""


@rule("1796.no-ceding")
class NoCeding(Rule):
    def before_ceding(self, turn: Turn, minor: str) -> None:
        turn.forbid("Territory is ceded only as a term of a formal peace.", self.source)


@rule("1796.sworn-enemies")
class SwornEnemies(Rule):
    powers: frozenset[str]

    def before_peace(self, turn: Turn, kind: str, power: str, enemy: str) -> None:
        if {power, enemy} == self.powers and not kinds_in_force(turn)[kind][0].unconditional:
            turn.forbid(f"{turn.name(power)} and {turn.name(enemy)} can make only an unconditional peace.", self.source)
