"""Sets crowded piles apart, each as near to its place as there is room."""

from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from eia_campaign.web.board.sheet.window import Point

GAP = 8
DOT = 14  # the room that is left round each place
STRIDES = {20: 400, 60: 1800}  # how far each stride is tried. Far from a place, a coarse one will do.


class Box(NamedTuple):
    """A rectangle, by its middle and its size."""

    x: int
    y: int
    width: int
    height: int

    def overlaps(self, other: "Box") -> bool:
        is_across = 2 * abs(self.x - other.x) < self.width + other.width
        return is_across and 2 * abs(self.y - other.y) < self.height + other.height


def set_apart(wanted: Sequence[Box], size: Point, keep_clear: Sequence[Box] = ()) -> list[Box]:
    """Moves each box off its place's dot, the other dots and the other boxes. The largest choose first."""
    taken = [*keep_clear, *(Box(box.x, box.y, 2 * DOT, 2 * DOT) for box in wanted)]
    placed = {}
    for number, box in sorted(enumerate(wanted), key=lambda pair: -pair[1].width * pair[1].height):
        placed[number] = _nearest_room(box, taken, size)
        taken.append(placed[number]._replace(width=box.width + 2 * GAP, height=box.height + 2 * GAP))
    return [placed[number] for number in range(len(wanted))]


def _nearest_room(box: Box, taken: Sequence[Box], size: Point) -> Box:
    """Answers the box where it is if there is no room within reach."""
    near = sorted(taken, key=lambda other: abs(other.x - box.x) + abs(other.y - box.y))
    in_the_way = box
    for right, down in _offsets():
        moved = Box(box.x + right, box.y + down, box.width, box.height)
        if in_the_way is not box and moved.overlaps(in_the_way):  # most often it is the same one again
            continue
        is_across = box.width <= 2 * moved.x <= 2 * size[0] - box.width
        if not (is_across and box.height <= 2 * moved.y <= 2 * size[1] - box.height):
            continue
        found = next((other for other in near if moved.overlaps(other)), None)
        if not found:
            return moved
        in_the_way = found
    return box


@cache
def _offsets() -> list[Point]:
    """Lists the shifts to try, the shortest first. Upward comes before downward, so that a name ends by its dot."""
    shifts = {
        shift for stride, reach in STRIDES.items() for shift in product(range(-reach, reach + 1, stride), repeat=2)
    }
    return [(x, y) for _, y, x in sorted((x * x + y * y, y, x) for x, y in shifts)]
