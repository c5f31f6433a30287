"""Bonus points at the end (HRE §6): for the Emperor's heir, and for Spain as Austria has fared."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from eia_campaign.engine.calculators import Calculator, Worked
from eia_campaign.engine.words import plain, signed
from eia_campaign.rules.companions.aid import Aid, aid
from eia_campaign.rules.companions.hre.decrees import KINGS
from eia_campaign.rules.companions.hre.record import emperor
from eia_campaign.rules.companions.panels import Panel
from eia_campaign.rules.companions.turn import Position, Turn


@aid("hre.bonuses")
class Bonuses(Aid):
    king: int
    spain: int
    loses_below: int
    gains_from: int

    def for_spain(self, austrian_vp: int) -> int:
        points = 0
        if austrian_vp >= self.gains_from:
            points += self.spain
        if austrian_vp < self.loses_below:
            points -= self.spain
        return points

    def awards(self, position: Position) -> Iterator[tuple[str, int, str]]:
        """Lists each bonus as a power, its points and the cause. Spain's counts any bonus of Austria's."""
        crowned = emperor(position)
        austria = position.points("austria")
        if crowned and position.state.get(KINGS, crowned):
            if crowned == "austria":
                austria += self.king
            yield crowned, self.king, "the Emperor's heir is King of the Romans"
        yield "spain", self.for_spain(austria), f"Austria ends with {plain(austria)} VP"

    def game_ends(self, turn: Turn) -> None:
        for power, points, cause in list(self.awards(turn)):
            if points:
                turn.score(power, points, self.why(cause))
            else:
                turn.note(self.why(f"{turn.name(power)} gets no bonus: {cause}."))

    def panels(self, position: Position) -> Iterator[Panel]:
        if not position.progress.finished:
            lines = [
                self.why(f"If it ended now, {position.name(power)} {signed(points)} VP: {cause}.")
                for power, points, cause in self.awards(position)
            ]
            lines.append(self.why("Spain is no longer penalised if Austria is not Emperor."))
            yield Panel("Victory points", lines=lines)


class BonusCalculator(Calculator):
    """What Spain gains or loses at the end, by Austria's final total."""

    slug = "hre-spanish-bonus"
    label = "Spain's bonus"
    companion = "hre"

    austrian_vp: Annotated[int, Field(ge=-1000, le=1000)] = Field(title="Austria's final victory points")

    def work(self, position: Position) -> Worked:
        bonuses = position.rule(Bonuses)
        points = bonuses.for_spain(self.austrian_vp)
        why = bonuses.why(f"Austria ends with {plain(self.austrian_vp)} VP, so Spain gets {signed(points)}.")
        return Worked({"vp": points}, [why])
