"""Status over time, as one strip for each power: seven lines in one frame cannot be told apart on a phone."""

from dataclasses import dataclass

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


def status_chart(reader: Reader) -> StatusChart:
    position = position_of(reader)
    history: dict[str, dict[int, int]] = {power: {} for power in position.rulebook.power}
    for entry, change in reader.movements(STATUS.name):
        history[change.key][entry.period] = STATUS.read(change.after)
    first = Month(reader.periods().start)
    strips = []
    for power, squares in history.items():
        steps = [f"H{period - first.index}V{SQUARES + 0.5 - status}" for period, status in squares.items()]
        path = f"M0 {steps[0].partition('V')[2]}{''.join(steps[1:])}H{position.month - first + 1}"
        lowest, highest = (Square(extreme(squares.values()), position.figures) for extreme in (min, max))
        strips.append(Strip(position.rulebook.power[power], path, lowest, highest, position.square(power)))
    return StatusChart(Axis(first, max(position.month, first + SHORTEST)), strips)
