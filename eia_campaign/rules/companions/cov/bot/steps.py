"""The bot's turn as a row of steps: what it has decided so far, and what comes next."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, ClassVar

from pydantic import Field

from eia_campaign.engine.buttons import Button
from eia_campaign.engine.state import Table
from eia_campaign.engine.turn import Why
from eia_campaign.engine.values import Record
from eia_campaign.rules.companions.aid import Aid, aid
from eia_campaign.rules.companions.cov.record import held
from eia_campaign.rules.companions.panels import Panel
from eia_campaign.rules.companions.turn import Position, Turn
from eia_campaign.rules.companions.turns import EndTurn

Count = Annotated[int, Field(ge=0, le=99)]
Modifier = Annotated[int, Field(ge=-99, le=99)]


class Decision(Record):
    seq: int
    title: str
    lines: tuple[str, ...]


class Stock(Record):
    """What one step leaves for a later one."""

    force_pool: int | None = None
    war_of_1812: bool = False
    markers: int = 0
    reserve: int = 0
    saved: int = 0
    """The resources that France brought into this turn."""


DECISIONS: Table[Decision] = Table("cov_bot_decisions", Decision)  # this turn's latest, by step
STOCK: Table[Stock] = Table("cov_bot_stock", Stock)


def stock(position: Position) -> Stock:
    return position.state.get(STOCK, "now") or Stock()


def restock(turn: Turn, **now: int) -> None:
    turn.set(STOCK, "now", stock(turn).model_copy(update=now))


@dataclass(frozen=True)
class Prompt:
    """What the player should do next, and the button for it."""

    text: str
    button: Button
    also: Sequence[Button] = ()
    """The buttons for what the player may have to enter first."""


class Step(Aid):
    """One step of the bot's turn. Steps follow each other in the order of their fixture rows."""

    heading: ClassVar[str]

    def prompt(self, position: Position) -> Prompt | None:
        """Answers what the player should do for this step, or None if nothing is left of it."""
        raise NotImplementedError

    def decision(self, position: Position) -> Decision | None:
        return position.state.get(DECISIONS, self.id)

    def once(self, turn: Turn) -> None:
        """Forbids taking the step a second time in a turn."""
        if self.decision(turn):
            turn.forbid("The bot has taken this step this turn. Rewind to take it again.", self.source)

    def decide(self, turn: Turn, title: str, lines: Sequence[str]) -> str:
        """Logs the bot's reasons and keeps them for the page. Answers the title, for the entry."""
        for line in lines:
            turn.note(self.why(line))
        turn.set(DECISIONS, self.id, Decision(seq=turn.seq, title=title, lines=tuple(lines)))
        return title

    def reasons(self, position: Position) -> list[Why]:
        decision = self.decision(position)
        return [self.why(line) for line in decision.lines] if decision else []

    def panel(self, position: Position, buttons: Sequence[Button], facts: Sequence[tuple[str, str]] = ()) -> Panel:
        """Makes the step's panel. The reasons of the latest decision are left out, since they head the page."""
        reasons = [] if latest(position) is self else self.reasons(position)
        return Panel(self.heading, facts, reasons, buttons)


def steps(position: Position) -> list[Step]:
    return position.having(Step)


def latest(position: Position) -> Step | None:
    """Answers the step that has decided last this turn."""
    taken = {}
    for step in steps(position):
        if decision := step.decision(position):
            taken[decision.seq] = step
    return taken[max(taken)] if taken else None


def next_prompt(position: Position) -> tuple[Aid, Prompt] | None:
    """Answers the next step that needs the player, with its prompt. One that he has passed over is not asked again."""
    row = steps(position)
    reached = max((place for place, step in enumerate(row) if step.decision(position)), default=0)
    for step in row[reached:]:
        if prompt := step.prompt(position):
            return step, prompt
    return None


@aid("cov.bot")
class Bot(Aid):
    reports = (DECISIONS, STOCK)

    def turn_opens(self, turn: Turn) -> None:
        for step in turn.state.rows(DECISIONS):
            turn.remove(DECISIONS, step)
        restock(turn, markers=0, saved=held(turn, "france"))

    def panels(self, position: Position) -> Iterator[Panel]:
        if position.progress.finished:
            return
        last = latest(position)
        ending = Prompt("fight any battles on the board, score their points and end the turn.", Button(EndTurn))
        step, prompt = next_prompt(position) or (self, ending)
        lines = last.reasons(position) if last else []
        lines.append(step.why(f"Next, {prompt.text}"))
        yield Panel("The French bot", lines=lines, buttons=[prompt.button, *prompt.also], leads=True)
