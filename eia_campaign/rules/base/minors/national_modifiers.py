"""How near each minor is to each power, as a modifier to the roll for its control."""

from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.rule import Rule, rule


@rule("base.national-modifiers")
class NationalModifiers(Rule):
    """National modifiers: a power finds it easier to take control of a minor near home."""

    powers: tuple[str, ...]
    """In the order of the numbers in each minor's figure."""

    def modifier(self, position: Position, power: str, minor: str) -> int | None:
        figure = position.figures.get(f"control.{minor}")
        if not (figure and figure.known):
            return None
        return dict(zip(self.powers, figure.row, strict=False)).get(power)
