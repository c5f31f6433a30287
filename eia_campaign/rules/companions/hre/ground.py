"""Choosing the ground (HRE §5): a die says who picks his side of the battle board."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from eia_campaign.engine.buttons import Button
from eia_campaign.engine.picks import AnyPower
from eia_campaign.engine.words import plain, signed
from eia_campaign.rules.companions.aid import Aid, aid
from eia_campaign.rules.companions.hre.record import BATTLES, fight
from eia_campaign.rules.companions.panels import Panel
from eia_campaign.rules.companions.turn import Position, Turn
from eia_campaign.rules.companions.turns import TableCommand

Pluses = Annotated[int, Field(ge=0, le=9)]


class ChooseGround(TableCommand):
    """Before a battle on the battle board. It also puts the battle on record."""

    label = "Choose the ground"
    kind = "battles"
    rolls = {"ground": 1}

    type: Literal["hre.ground"] = "hre.ground"
    attacker: AnyPower
    attacker_pluses: Pluses = Field(0, title="Pluses of the attacker's best leader")
    defender: AnyPower
    defender_pluses: Pluses = Field(0, title="Pluses of the defender's best leader")

    def run(self, turn: Turn) -> str:
        ground = turn.rule(Ground)
        fight(turn, self.attacker, self.defender)
        shift = self._shift()
        if shift:
            better = self.attacker if shift > 0 else self.defender
            turn.note(ground.why(f"{turn.name(better)} has the better leader: {signed(shift)} to the die."))
        total = turn.roll("ground", 1, "The ground", power=self.attacker).total + shift
        attacker_chooses = total >= ground.attacker_from
        first = self.attacker if attacker_chooses else self.defender
        second = self.defender if attacker_chooses else self.attacker
        turn.note(ground.why(f"On {plain(total)}, {turn.name(first)} places first, and {turn.name(second)} opposite."))
        return f"{turn.name(first)} chooses the ground"

    def _shift(self) -> int:
        """Answers the die's modifier: all the pluses of the better leader, in favour of his side."""
        if self.attacker_pluses > self.defender_pluses:
            return self.attacker_pluses
        if self.defender_pluses > self.attacker_pluses:
            return -self.defender_pluses
        return 0


@aid("hre.ground")
class Ground(Aid):
    commands = (ChooseGround,)

    attacker_from: int

    def panels(self, position: Position) -> Iterator[Panel]:
        yield Panel(BATTLES, buttons=[Button(ChooseGround)])
