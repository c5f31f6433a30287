"""Solo play without a bot: one player runs both sides, and each side draws for the fog of war."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from eia_campaign.engine.buttons import Button
from eia_campaign.engine.refusals import Impossible
from eia_campaign.engine.state import Table
from eia_campaign.engine.values import Record
from eia_campaign.engine.words import counted, listed, signed
from eia_campaign.rules.companions.aid import Aid, aid
from eia_campaign.rules.companions.cov.bot.fog import Drawn, draws_for
from eia_campaign.rules.companions.cov.bot.steps import Count
from eia_campaign.rules.companions.panels import Panel
from eia_campaign.rules.companions.turn import Position, Turn
from eia_campaign.rules.companions.turns import TableCommand

SIDES = {"france": "France", "allies": "the Allies"}  # in the order in which they draw


class Side(Record):
    """One side's fog of war: the draws that it owes, the modifier that it has gained, and the cards that it keeps."""

    owed: int = 0
    drm: int = 0
    kept: tuple[str, ...] = ()


FOG: Table[Side] = Table("cov_fog", Side)


def drawing(position: Position) -> str | None:
    """Answers the side that draws next, if either owes a draw."""
    for key in SIDES:
        side = position.state.get(FOG, key)
        if side and side.owed:
            return key
    return None


class OpenBattle(TableCommand):
    """Choose the military cards of both sides first. This says how many cards each then draws."""

    label = "Begin a battle"
    kind = "battles"

    type: Literal["cov.fog.battle"] = "cov.fog.battle"
    french_cards: Count = Field(title="Military cards that France plays")
    allied_cards: Count = Field(title="Military cards that the Allies play")

    def run(self, turn: Turn) -> str:
        for key, cards in zip(SIDES, (self.french_cards, self.allied_cards), strict=True):
            old = turn.state.get(FOG, key) or Side()
            side = Side(owed=draws_for(cards), kept=old.kept)
            turn.set(FOG, key, side, turn.rule(SoloFog).why(f"Draw {counted(side.owed, 'card')} for {SIDES[key]}."))
        return "A battle begins in the fog of war"


class DrawForSide(Drawn):
    """Draw one card from those not in use this turn. Leave blank whatever it cannot do."""

    label = "Draw for the fog of war"

    type: Literal["cov.fog.draw"] = "cov.fog.draw"
    later: bool = Field(False, title="The side that drew it can use it in a later battle")

    def run(self, turn: Turn) -> str:
        own = drawing(turn)
        if not own:
            raise Impossible("No draw is owed. Begin a battle first.")
        sides = turn.state.rows(FOG)
        text = self._use(sides, own)
        sides[own] = sides[own].model_copy(update={"owed": sides[own].owed - 1})
        for key, side in sides.items():
            turn.set(FOG, key, side)
        turn.note(turn.rule(SoloFog).why(text))
        return f"The fog of war for {SIDES[own]}"

    def _use(self, sides: dict[str, Side], own: str) -> str:
        """Gives the card to the side that drew it, or else to the other, by changing `sides`. Answers what it did."""
        worth = {"france": self.for_france, "allies": self.for_allies}
        other = "allies" if own == "france" else "france"
        for key in (own, other):
            drm = worth[key]
            if drm is not None:
                sides[key] = sides[key].model_copy(update={"drm": sides[key].drm + drm})
                return f"{self.name} gives {SIDES[key]} {signed(drm)} in this battle."
        if self.later:
            sides[own] = sides[own].model_copy(update={"kept": (*sides[own].kept, self.name)})
            return f"{self.name} is kept for a later battle, by {SIDES[own]}."
        return f"{self.name} is of no use here or later. Discard it."


@aid("cov.solo-fog")
class SoloFog(Aid):
    commands = (OpenBattle, DrawForSide)
    reports = (FOG,)

    def turn_opens(self, turn: Turn) -> None:
        for key in turn.state.rows(FOG):
            turn.remove(FOG, key)

    def panels(self, position: Position) -> Iterator[Panel]:
        facts = []
        lines = []
        for key, name in SIDES.items():
            side = position.state.get(FOG, key)
            if not side:
                continue
            owed = f", {side.owed} to draw" if side.owed else ""
            facts.append((f"Modifier drawn for {name}", f"{signed(side.drm)}{owed}"))
            if side.kept:
                lines.append(self.why(f"Kept this turn by {name}: {listed(side.kept)}."))
        buttons = []
        if own := drawing(position):
            buttons.append(Button(DrawForSide, text=f"Draw for {SIDES[own]}"))
        yield Panel("Fog of war", facts, lines, [*buttons, Button(OpenBattle)])
