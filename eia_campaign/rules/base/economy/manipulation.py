"""Economic manipulation: a line of the power's table, set in one quarter, and paid and gained in the next."""

from collections.abc import Iterator
from decimal import Decimal

from eia_campaign.engine.commands import Choice
from eia_campaign.engine.refusals import Malformed
from eia_campaign.engine.words import dollars, listed, signed
from eia_campaign.rules.base.economy.plan import PLANS, Manipulation, plan_of
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.turn import Turn

NONE = "none"
LINES = ("1", "2", "3", "4", "5", "6")


def table_of(position: Position, power: str) -> dict[str, Manipulation]:
    """Reads a power's settings, by line. It is empty if the campaign has no table for this power."""
    table = {}
    for line in LINES:
        figure = position.figures.get(f"manipulation.{power}.{line}")
        if figure and figure.known:
            points, money, manpower = figure.row
            table[line] = Manipulation(points=points, money=Decimal(money), manpower=manpower, line=line)
    return table


def told(setting: Manipulation) -> str:
    amounts = [
        (setting.money, dollars(abs(setting.money))),
        (Decimal(setting.manpower), f"{abs(setting.manpower)} manpower"),
    ]
    parts = [f"{signed(setting.points)} PP"]
    paid = [text for amount, text in amounts if amount < 0]
    gained = [text for amount, text in amounts if amount > 0]
    if paid:
        parts.append(f"pay {listed(paid)}")
    if gained:
        parts.append(f"gain {listed(gained)}")
    return ", ".join(parts)


def settings_of(position: Position, power: str) -> Iterator[Choice]:
    yield Choice(NONE, "No manipulation")
    for line, setting in table_of(position, power).items():
        yield Choice(line, told(setting))


def read_setting(position: Position, power: str, line: str, field: str) -> Manipulation | None:
    table = table_of(position, power)
    if line != NONE and line not in table:
        lines = ", ".join([NONE, *table])
        raise Malformed(f"{position.name(power)}'s settings are: {lines}.", field=field)
    return table.get(line)


def manipulate(turn: Turn, power: str, setting: Manipulation | None) -> None:
    """Sets a power's manipulation for the quarter after this one. None clears it."""
    for each in turn.rules:
        if setting and "manipulation" in each.abolishes:
            turn.forbid("There is no economic manipulation.", each.source)
    turn.set(PLANS, power, plan_of(turn, power).model_copy(update={"manipulation": setting}))
