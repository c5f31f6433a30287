"""Morale by the year (1796 §4.12), in place of the dominant powers."""

from decimal import Decimal
from typing import Annotated

from eia_campaign.rules.base.calendar.dated_values import DatedTable
from eia_campaign.rules.base.minors.combinations import TRAINED
from eia_campaign.rules.empires.in_force import VALUES
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.rule import rule
from eia_campaign.rules.empires.settings import Setting


@rule("1796.yearly-morale", title="Morale by the year", replaces=("base.dominance", "1796.french-dominance"))
class YearlyMorale(DatedTable):
    """Morale follows the dated values, in place of dominance."""

    measures = ("infantry_morale", "trained_morale")

    poles: Annotated[str, Setting("The minor with trained infantry", names="minor")]

    def minor_morale(self, position: Position, minor: str, arm: str) -> Decimal | None:
        if arm == "infantry" and (minor == self.poles or position.state.get(TRAINED, minor)):
            return position.state[VALUES, "trained_morale"].total
        return None
