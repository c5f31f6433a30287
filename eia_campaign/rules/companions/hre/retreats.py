"""Retreats (HRE §3): an army that falls back on a friendly province takes no hits, but rolls for attrition."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from eia_campaign.engine.buttons import Button
from eia_campaign.engine.picks import AnyPower
from eia_campaign.engine.words import plain, signed
from eia_campaign.rules.companions.aid import Aid, aid
from eia_campaign.rules.companions.hre.record import BATTLES
from eia_campaign.rules.companions.panels import Panel
from eia_campaign.rules.companions.turn import Position, Turn
from eia_campaign.rules.companions.turns import TableCommand


class Retreat(TableCommand):
    """An army falls back as the enemy approaches. Each such retreat has a roll of its own."""

    label = "Retreat"
    kind = "battles"
    rolls = {"attrition": 1}

    type: Literal["hre.retreat"] = "hre.retreat"
    power: AnyPower
    friendly: bool = Field(True, title="Into an adjacent friendly province")
    modifier: Annotated[int, Field(ge=-20, le=20)] = Field(0, title="The usual attrition modifiers")

    def run(self, turn: Turn) -> str:
        retreats = turn.rule(Retreats)
        if self.friendly:
            die = turn.roll("attrition", 1, "Attrition", power=self.power).total
            total = f"{die} {signed(self.modifier)}, which makes {plain(die + self.modifier)}" if self.modifier else die
            turn.note(retreats.why(f"The attacker scores no hits. Read the attrition table at {total}."))
        else:
            turn.note(retreats.why("The option does not cover this retreat, so the boxed rules apply, hits included."))
        return f"{turn.name(self.power)} retreats"


@aid("hre.retreats")
class Retreats(Aid):
    commands = (Retreat,)

    def panels(self, position: Position) -> Iterator[Panel]:
        yield Panel(BATTLES, buttons=[Button(Retreat)])
