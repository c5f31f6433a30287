"""Rulings, notes and loose rolls: entries that change nothing but are worth remembering."""

from typing import Annotated, Literal

from pydantic import Field

from eia_campaign.engine.changes import GAME_MASTER_ONLY, PRIVATE, PUBLIC
from eia_campaign.engine.commands import MULTILINE
from eia_campaign.engine.picks import ACTING_POWER
from eia_campaign.engine.turn import Turn, Why
from eia_campaign.engine.values import Name, Prose
from eia_campaign.ledger.commands.base import LedgerCommand


class Ruling(LedgerCommand):
    """Write down a decision, so that it need not be argued twice. Every player can search for it."""

    label = "Make a ruling"
    kind = "ruling"
    any_game = True
    lasting = True

    type: Literal["ruling"] = "ruling"
    subject: Name
    text: Annotated[Prose, MULTILINE] = Field(title="The ruling")
    rule: Name | None = Field(None, description="The rule that it reads, such as 1796 §4.4.")

    def run(self, turn: Turn) -> str:
        turn.note(Why(self.text, self.rule or ""))
        return f"Ruling: {self.subject}"


class Note(LedgerCommand):
    """Put a dated note in the log."""

    label = "Write a note"
    kind = "note"
    any_game = True
    lasting = True
    for_players = True

    type: Literal["note"] = "note"
    text: Annotated[Prose, MULTILINE] = Field(title="The note")
    power: Annotated[str | None, ACTING_POWER] = Field(None, title="For")
    private: bool = Field(False, description="Only that power and the game master can read it.")

    def run(self, turn: Turn) -> str:
        powers = (self.power,) if self.power else ()
        turn.note(Why(self.text), topic=self._topic(), powers=powers)
        whose = f" for {turn.name(self.power)}" if self.power else ""
        return f"A private note{whose}" if self.private else f"A note{whose}"

    def _topic(self) -> str:
        if not self.private:
            return PUBLIC
        return PRIVATE if self.power else GAME_MASTER_ONLY


class RollDice(LedgerCommand):
    """Roll for anything at all. The roll is numbered and stays in the log for everyone to see."""

    label = "Roll dice"
    kind = "dice"
    any_game = True
    for_players = True

    type: Literal["roll"] = "roll"
    purpose: Name = Field(title="What for")
    count: Annotated[int, Field(ge=1, le=20)] = Field(1, title="Dice")
    power: Annotated[str | None, ACTING_POWER] = Field(None, title="For")

    def run(self, turn: Turn) -> str:
        turn.roll("roll", self.count, self.purpose, power=self.power or "")
        return f"A roll: {self.purpose}"
