"""French replacements by front (CoV 15.8): new units join the army on the front that raised them."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from eia_campaign.engine.buttons import Button
from eia_campaign.engine.state import Table
from eia_campaign.engine.values import Name
from eia_campaign.engine.words import counted, plain
from eia_campaign.rules.companions.aid import Aid, aid
from eia_campaign.rules.companions.cov.record import GOVERNMENT
from eia_campaign.rules.companions.panels import Panel
from eia_campaign.rules.companions.turn import Position, Turn
from eia_campaign.rules.companions.turns import TableCommand

RAISED: Table[int] = Table("cov_replacements", int)  # this turn's, by front


class Raise(TableCommand):
    """Replacements, and units from minor countries that France controls, by the front that raised them."""

    label = "French replacements"
    direct = True

    type: Literal["cov.replacements"] = "cov.replacements"
    front: Name = Field(title="Raised on front", description="Its letter, as on the map.")
    units: Annotated[int, Field(ge=1, le=100)] = 1

    def run(self, turn: Turn) -> str:
        front = self.front.upper() if len(self.front) == 1 else self.front
        why = turn.rule(Replacements).why(f"Place {counted(self.units, 'unit')} with the army on front {front}.")
        turn.add(RAISED, front, self.units, why)
        return f"France raises units on front {front}"


@aid("cov.replacements")
class Replacements(Aid):
    commands = (Raise,)
    reports = (RAISED,)

    def turn_opens(self, turn: Turn) -> None:
        for front in turn.state.rows(RAISED):
            turn.remove(RAISED, front)

    def panels(self, position: Position) -> Iterator[Panel]:
        raised = position.state.rows(RAISED).items()
        facts = [(f"New French units for front {front}", plain(units)) for front, units in raised if units > 0]
        reminder = self.why("French replacements and minor countries' units stay on the front that raised them.")
        yield Panel(GOVERNMENT, facts, [reminder], [Button(Raise)])
