"""Status over time, as one strip for each power: seven lines in one frame cannot be told apart on a phone."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from eia_campaign.engine.month import Month
from eia_campaign.ledger.reader import Reader
from eia_campaign.rules.empires.rulebook import PowerRow
from eia_campaign.rules.empires.tables import STATUS
from eia_campaign.rules.empires.track import SQUARES, Square
from eia_campaign.web.shared.page import position_of
from variants.pages.timeline import Axis

SHORTEST = 12  # months, so that a young campaign still has an axis


@dataclass(frozen=True)
class Strip:
    """One power's status over time. `path` is the SVG path of its line."""

    power: PowerRow
    path: str
    lowest: Square
    highest: Square
    now: Square


@dataclass(frozen=True)
class StatusChart:
    axis: Axis
    strips: list[Strip]
    height: int = SQUARES


def stepped_path(points: Sequence[tuple[int, float | Decimal]], *, start: int, end: int) -> str:
    """Writes the SVG path of a line that holds each point's height until the next, from `start` to `end`."""
    _, first_height = points[0]
    steps = "".join(f"H{x}V{y}" for x, y in points[1:])
    return f"M{start} {first_height}{steps}H{end}"


def status_chart(reader: Reader) -> StatusChart:
    position = position_of(reader)
    history: dict[str, dict[int, int]] = {power: {} for power in position.rulebook.power}
    for entry, change in reader.movements(STATUS.name):
        history[change.key][entry.period] = STATUS.read(change.after)
    first = Month(reader.periods().start)
    strips = []
    for power, squares in history.items():
        points = [(period - first.index, SQUARES + 0.5 - status) for period, status in squares.items()]
        path = stepped_path(points, start=0, end=position.month - first + 1)
        lowest = Square(min(squares.values()), position.figures)
        highest = Square(max(squares.values()), position.figures)
        strips.append(Strip(position.rulebook.power[power], path, lowest, highest, position.square(power)))
    return StatusChart(Axis(first, max(position.month, first + SHORTEST)), strips)
