"""The morale of each power's regular troops, and how far its guard can raise a battle's morale level."""

from eia_campaign.rules.empires.in_force import InForce
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.rule import Rule, rule
from eia_campaign.rules.empires.rulebook import Measure

FIGURES: dict[Measure, str] = {
    "infantry_morale": "morale.{}.infantry",
    "cavalry_morale": "morale.{}.cavalry",
    "guard_shift": "guard-shift.{}",
}


@rule("base.morale", title="Morale", essential=True)
class Morale(Rule):
    """Each power's troops have a morale, and its guard has a shift."""

    def in_force(self, position: Position, in_force: InForce) -> None:
        for power in position.rulebook.power:
            for measure, key in FIGURES.items():
                figure = position.figures.get(key.format(power))
                if figure and figure.known:
                    in_force.set(measure, power, figure.number, figure.why("The usual value"))
