"""What a war, an alliance or a breach would cost a power now.

Each is tried by the rules in force on a copy of what the seat sees, so a trial can tell no secret.
"""

from collections.abc import Callable
from typing import Literal, TypeAlias

from pydantic import BaseModel, Field

from eia_campaign.engine.refusals import Refusal
from eia_campaign.rules.base.diplomacy.access import Passage
from eia_campaign.rules.base.diplomacy.alliances import Alliances, BreakAlliance
from eia_campaign.rules.base.diplomacy.treaties import Treaties
from eia_campaign.rules.base.diplomacy.war import Wars
from eia_campaign.rules.empires.hooks.diplomacy import AfterBreaking
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.politics import CAMPS
from eia_campaign.rules.empires.rule import Rule
from eia_campaign.rules.empires.tables import STATUS
from eia_campaign.rules.empires.turn import Turn

Step: TypeAlias = Literal["war", "alliance", "breach"]


class CitedLine(BaseModel):
    text: str
    rule: str = ""
    provisional: bool = False


class Called(BaseModel):
    power: str
    by: str


class Cost(BaseModel):
    """What one step would bring as things stand, before any die is rolled or any call is answered."""

    step: Step
    title: str
    points: int | None = Field(None, description="What your marker would move by. Null if the step is forbidden.")
    lines: list[CitedLine] = []
    called: list[Called] = Field([], description="The allies who would be called to the war.")
    forbidden: CitedLine | None = None


def costs(position: Position, power: str, other: str) -> list[Cost]:
    """Prices each step that the two powers have not taken already."""
    name = position.name(other)
    found = []
    if position.allied(power, other):
        found.append(_tried(position, power, other, "breach", f"Breaking with {name}"))
    else:
        found.append(_tried(position, power, other, "alliance", f"An alliance with {name}"))
    if not position.at_war(power, other):
        found.append(_tried(position, power, other, "war", f"A war on {name}"))
    return found


def _declare(trial: Turn, power: str, other: str) -> None:
    wars = trial.rule(Wars)
    wars.summon(trial, wars.declare(trial, power, other))


def _ally(trial: Turn, power: str, other: str) -> None:
    trial.rule(Alliances).make(trial, power, other)


def _break(trial: Turn, power: str, other: str) -> None:
    BreakAlliance.parse({"power": power, "with": other}).run(trial)


STEPS: dict[Step, Callable[[Turn, str, str], None]] = {"war": _declare, "alliance": _ally, "breach": _break}


def _tried(position: Position, power: str, other: str, step: Step, title: str) -> Cost:
    trial = Turn.trial(position)
    try:
        STEPS[step](trial, power, other)
    except Refusal as refusal:
        return Cost(step=step, title=title, forbidden=CitedLine(text=refusal.message, rule=refusal.rule))
    _settle_treaties(trial)
    changes = [change for change in trial.draft.changes if change.text]
    return Cost(
        step=step,
        title=title,
        points=trial.state[STATUS, power] - position.state[STATUS, power],
        lines=[CitedLine(text=each.text, rule=each.rule, provisional=each.provisional) for each in changes],
        called=_called(position, trial),
    )


def _settle_treaties(trial: Turn) -> None:
    """Lets treaties end or begin, as they would when the entry ends. The other rules need secrets to settle."""
    for rule in trial.rules.having(Rule):
        if isinstance(rule, Treaties | Passage) or rule.takes_part_in(AfterBreaking):
            rule.settle(trial)


def _called(before: Position, trial: Turn) -> list[Called]:
    opened = [camps for key, camps in trial.state.rows(CAMPS).items() if not before.state.get(CAMPS, key)]
    return [Called(power=call.power, by=call.ally) for camps in opened for call in camps.calls]
