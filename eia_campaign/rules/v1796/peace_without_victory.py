"""Formal peace without victory (1796 §5.2), and the two options of the boxed game that it mentions."""

from eia_campaign.rules.base.peace.making import PeaceRule, kinds_in_force
from eia_campaign.rules.empires.rule import Rule, rule
from eia_campaign.rules.empires.turn import Turn


@rule("1796.peace-without-victory", title="Peace without victory")
class PeaceWithoutVictory(PeaceRule):
    """There are two kinds of formal peace in which nobody surrenders."""


@rule("1796.no-ceding", title="No ceding outside a peace")
class NoCeding(Rule):
    """Minors cannot be given away freely."""

    def before_ceding(self, turn: Turn, minor: str) -> None:
        turn.forbid("Territory is ceded only as a term of a formal peace.", self.source)


@rule("1796.sworn-enemies", title="Sworn enemies")
class SwornEnemies(Rule):
    """Two powers are limited in the peace that they may make with each other."""

    powers: frozenset[str]

    def before_peace(self, turn: Turn, kind: str, power: str, enemy: str) -> None:
        if {power, enemy} != self.powers:
            return
        peace, _ = kinds_in_force(turn)[kind]
        if not peace.unconditional:
            turn.forbid(f"{turn.name(power)} and {turn.name(enemy)} can make only an unconditional peace.", self.source)
