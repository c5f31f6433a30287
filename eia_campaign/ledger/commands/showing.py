"""Showing a force sheet or statements to allies. It is a custom of the table, so every campaign has it."""

from typing import Annotated, Literal

from pydantic import Field

from eia_campaign.engine.commands import Labels
from eia_campaign.engine.picks import ANY_POWER, ActingPower
from eia_campaign.engine.refusals import Impossible
from eia_campaign.engine.turn import Why
from eia_campaign.ledger.commands.base import LedgerCommand
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.showing import SHOWN, SheetKind, Shown, are_allies, withdraw
from eia_campaign.rules.empires.turn import Turn

SHEET_LABELS = Labels(quarter="The quarter's statement and the treasury", forces="The forces")


def shown_to(position: Position, power: str, sheet: str) -> dict[str, Shown]:
    return {row.to: row for row in position.state.rows(SHOWN).values() if (row.power, row.sheet) == (power, sheet)}


class ShowSheet(LedgerCommand):
    """Let allies look at your force sheet or your statements, until you withdraw it or the alliance ends."""

    label = "Show to allies"
    kind = "diplomacy"
    for_players = True
    lasting = True

    type: Literal["sheet.show"] = "sheet.show"
    power: ActingPower
    sheet: Annotated[SheetKind, SHEET_LABELS] = Field(description="A quarter's upkeep tells something of the forces.")
    to: Annotated[list[str], ANY_POWER] = Field(
        [], title="Show it to", max_length=20, description="It is withdrawn from any ally whom you leave out."
    )

    def reads_secrets(self) -> bool:
        return True

    def run(self, turn: Turn) -> str:
        name = turn.name(self.power)
        old = shown_to(turn, self.power, self.sheet)
        if old.keys() == set(self.to):
            raise Impossible("It is shown to just those already." if old else "Choose an ally.", field="to")
        for ally in self.to:
            if not are_allies(turn.state, self.power, ally):
                raise Impossible(f"{turn.name(ally)} is not an ally of {name}.", field="to")
            row = Shown(power=self.power, to=ally, sheet=self.sheet)
            turn.set(SHOWN, row.key, row, Why(f"{name} shows its {row.what} to {turn.name(ally)}."))
        for ally in sorted(old.keys() - set(self.to)):
            withdraw(turn, old[ally])
        return f"{name} changes what it shows to its allies"
