"""The parts of the bot's printed chart that the article leaves out. The player copies each once."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from pydantic import Field

from eia_campaign.engine.buttons import Button
from eia_campaign.engine.commands import MULTILINE, Labels
from eia_campaign.engine.refusals import Malformed
from eia_campaign.engine.state import Table
from eia_campaign.engine.values import Prose
from eia_campaign.engine.words import counted
from eia_campaign.rules.companions.aid import Aid, aid
from eia_campaign.rules.companions.cov.bot.armies import Army, named
from eia_campaign.rules.companions.panels import Panel
from eia_campaign.rules.companions.turn import Position, Turn
from eia_campaign.rules.companions.turns import TableCommand

Chart = Literal["spending", "allied_operations", "french_operations", "support"]
TITLES: dict[str, str] = {
    "spending": "Spending, 2d to 2f",
    "allied_operations": "Allied operations",
    "french_operations": "French operations",
    "support": "Support, last bullet",
}
MOST_LINES = 30
LONGEST_LINE = 300
CHARTS: Table[tuple[str, ...]] = Table("cov_bot_charts", tuple[str, ...])


def chart(position: Position, which: str) -> tuple[str, ...]:
    return position.state.get(CHARTS, which) or ()


def charted(position: Position, which: Chart, among: Sequence[Army]) -> list[Army]:
    """Lists those of the armies that the player's list names, in its order."""
    found = (named(line, among) for line in chart(position, which))
    return [army for army in found if army]


def refer(position: Position, which: Chart) -> str:
    """Answers the words that leave a choice to the player: his list, or that he has not entered it."""
    lines = chart(position, which)
    if not lines:
        return f"We lack that part of the printed chart. You can enter it once, as the list “{TITLES[which]}”."
    numbered = "; ".join(f"({number}) {line}" for number, line in enumerate(lines, 1))
    return f"Go by your list: {numbered}."


class EnterChart(TableCommand):
    """Copy the priorities from the bot's printed chart. They are kept for the whole game."""

    label = "Enter a priority list"

    type: Literal["cov.bot.chart"] = "cov.bot.chart"
    chart: Annotated[Chart, Labels(**TITLES)] = Field(title="List")
    priorities: Annotated[Prose | None, MULTILINE] = Field(
        None,
        description="One to a line, the highest first. For French operations and support, the bot itself follows "
        "a line that is just an army's name. It reads any other line back to you.",
    )

    def run(self, turn: Turn) -> str:
        typed = (self.priorities or "").splitlines()
        lines = tuple(line.strip() for line in typed if line.strip())
        if len(lines) > MOST_LINES or any(len(line) > LONGEST_LINE for line in lines):
            raise Malformed(f"A list can have {MOST_LINES} lines of {LONGEST_LINE} characters.", field="priorities")
        if not lines:
            turn.remove(CHARTS, self.chart)
            return f"The list “{TITLES[self.chart]}” is cleared"
        turn.set(CHARTS, self.chart, lines)
        turn.note(turn.rule(Charts).why(refer(turn, self.chart)))
        return f"The list “{TITLES[self.chart]}” is entered"


@aid("cov.bot.charts")
class Charts(Aid):
    commands = (EnterChart,)
    reports = (CHARTS,)

    def panels(self, position: Position) -> Iterator[Panel]:
        sizes = {title: len(chart(position, which)) for which, title in TITLES.items()}
        facts = [(title, counted(size, "line") if size else "not entered") for title, size in sizes.items()]
        buttons = [Button(EnterChart, {"chart": which}, text=title) for which, title in TITLES.items()]
        yield Panel("Bot: lists from the printed chart", facts, buttons=buttons)
