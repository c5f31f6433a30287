"""The three ways of making the bot harder or softer. Each is a thing to do as a turn begins."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from eia_campaign.engine.buttons import Button
from eia_campaign.engine.refusals import Malformed
from eia_campaign.engine.state import Table
from eia_campaign.engine.turn import Why
from eia_campaign.engine.values import Record
from eia_campaign.engine.words import counted
from eia_campaign.rules.companions.aid import Aid, aid
from eia_campaign.rules.companions.cov.bot.steps import Count
from eia_campaign.rules.companions.panels import Panel
from eia_campaign.rules.companions.turn import Position, Turn
from eia_campaign.rules.companions.turns import TableCommand


class Level(Record):
    deck_b: bool = False
    handicap_cards: int = 0
    fewer_cards: int


LEVEL: Table[Level] = Table("cov_bot_difficulty", Level)


class SetDifficulty(TableCommand):
    """Use any of the three, alone or together. The record reminds you of them as each turn begins."""

    label = "Set the difficulty"

    type: Literal["cov.bot.difficulty"] = "cov.bot.difficulty"
    deck_b: bool = Field(False, title="Use only the pro-French B deck of Initial Situation cards")
    handicap_cards: Count = Field(0, title="Handicap cards for France each turn", description="From 0 to 3.")
    fewer_cards: Annotated[
        Count, Field(title="Cards fewer for the Allies", description="0 is soft, 5 is usual and 10 is very hard.")
    ]

    def run(self, turn: Turn) -> str:
        rule = turn.rule(Difficulty)
        level = Level(deck_b=self.deck_b, handicap_cards=self.handicap_cards, fewer_cards=self.fewer_cards)
        for field, most in rule.most.items():
            if getattr(level, field) > most:
                raise Malformed(f"The hardest level has {most}.", field=field)
        turn.set(LEVEL, "now", level)
        rule.turn_opens(turn)
        return "The bot's difficulty is set"


@aid("cov.bot.difficulty")
class Difficulty(Aid):
    commands = (SetDifficulty,)
    reports = (LEVEL,)

    usual_fewer_cards: int
    most: dict[Literal["handicap_cards", "fewer_cards"], int]

    def reminders(self, position: Position) -> Iterator[Why]:
        level = position.state[LEVEL, "now"]
        if level.deck_b:
            yield self.why("Take the Initial Situation card from the pro-French B deck.")
        if level.handicap_cards:
            yield self.why(f"Give France {counted(level.handicap_cards, 'Handicap card')} as the turn begins.")
        cards = f"{counted(level.fewer_cards, 'card')} fewer than" if level.fewer_cards else "as many cards as"
        yield self.why(f"Deal the Allies {cards} the three would get in a game for four.")

    def open(self, turn: Turn) -> None:
        turn.set(LEVEL, "now", Level(fewer_cards=self.usual_fewer_cards))

    def turn_opens(self, turn: Turn) -> None:
        for why in self.reminders(turn):
            turn.note(why)

    def panels(self, position: Position) -> Iterator[Panel]:
        yield Panel("Bot: difficulty", lines=list(self.reminders(position)), buttons=[Button(SetDifficulty)])
