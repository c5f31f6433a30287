"""How near each minor is to each power, as a modifier to the roll for its control."""

from typing import Annotated

from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.rule import Rule, rule
from eia_campaign.rules.empires.settings import Setting


@rule("base.national-modifiers", title="National modifiers")
class NationalModifiers(Rule):
    """A power finds it easier to take control of a minor near home."""

    powers: Annotated[
        tuple[str, ...], Setting("Powers, in the order of each minor's numbers", names="order", dispensable=True)
    ]

    def modifier(self, position: Position, power: str, minor: str) -> int | None:
        """Answers a power's modifier for this minor, or None if the figures do not give one."""
        figure = position.figures.get(f"control.{minor}")
        if not (figure and figure.known):
            return None
        return dict(zip(self.powers, figure.row, strict=False)).get(power)
