"""Losing the last unit of an army or a box (CoV 15.14)."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from eia_campaign.engine.buttons import Button
from eia_campaign.engine.commands import Labels
from eia_campaign.engine.words import listed
from eia_campaign.rules.companions.aid import Aid, aid
from eia_campaign.rules.companions.cov.record import BATTLES
from eia_campaign.rules.companions.panels import Panel
from eia_campaign.rules.companions.turn import Position, Turn
from eia_campaign.rules.companions.turns import TableCommand


class LoseLastUnit(TableCommand):
    """An army or a box has no unit or fleet left, as a battle begins or ends."""

    label = "Last unit lost"
    kind = "battles"
    direct = True

    type: Literal["cov.last_unit"] = "cov.last_unit"
    ally: Literal["austria", "britain", "russia"] = Field(title="France's opponent")
    emptied: Annotated[
        Literal["french", "allied", "both"], Labels(french="France", allied="Its opponent", both="Both at once")
    ] = Field(title="Who has nothing left")

    def run(self, turn: Turn) -> str:
        rule = turn.rule(LastUnit)
        sides: dict[str, str] = {"french": "france", "allied": self.ally}
        losers = [power for side, power in sides.items() if self.emptied in (side, "both")]
        for power in ("france", self.ally):
            if power in losers:
                turn.score(power, -rule.points, rule.why("it lost the last unit of an army or a box"))
            else:
                turn.score(power, rule.points, rule.why("its opponent has no unit left"))
        return f"No unit is left to {listed(map(turn.name, losers), 'or')}"


@aid("cov.last-unit")
class LastUnit(Aid):
    commands = (LoseLastUnit,)

    points: int

    def panels(self, position: Position) -> Iterator[Panel]:
        yield Panel(BATTLES, buttons=[Button(LoseLastUnit)])
