"""A pile as it is drawn: a row of counters over the names of its place and its leaders. It holds no strength."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import ceil

from django.utils.text import Truncator

from eia_campaign.rules.base.geography.positions import stack_told
from eia_campaign.rules.empires.facts import Names
from eia_campaign.rules.empires.records.positions import CounterKind, Counters, Stack
from eia_campaign.web.map import palette, signs
from eia_campaign.web.map.drawing import Disc, Figure, Group, Item, Pen, Text, box
from eia_campaign.web.map.lettering import LETTER
from eia_campaign.web.map.picture import Mark, Power
from eia_campaign.web.map.shapes import Line

SIDE = 62  # of a counter
PITCH = 68
IN_A_ROW = 4
LINE = 34
LETTERS = 28
LONGEST_NAME = 24
MOST_LEADERS = 4  # lines of them, at one place

PLATE = Pen(fill=palette.PAPER, opacity=0.88)
EDGE = Pen(stroke=palette.INK, width=2.5)
IN_THE_CITY = Pen(stroke=palette.INK, width=9)
ON_BLOCKADE = Pen(stroke=palette.RED, width=9)

# Each sign is drawn in the upper half of a counter: its outlines, and its solid parts.
FRAME: Line = (-19, -24, 19, -24, 19, 0, -19, 0, -19, -24)
SIGNS: dict[CounterKind, tuple[Sequence[Line], Sequence[Line]]] = {
    "corps": ((FRAME, (-19, -24, 19, 0), (-19, 0, 19, -24)), ()),
    "cossacks": ((FRAME, (-19, 0, 19, -24)), ()),
    "guerrillas": (((-17, 0, 0, -25, 17, 0, -17, 0),), ()),
    "fleet": ((), ((-21, -7, 21, -7, 13, 2, -13, 2), (-2, -27, -2, -10, -16, -10), (2, -24, 15, -10, 2, -10))),
    "hulks": (((0, -7, 0, -21),), ((-21, -7, 21, -7, 13, 2, -13, 2),)),
    "garrison": (
        (),
        ((-15, 1, -15, -24, -8, -24, -8, -17, -4, -17, -4, -24, 4, -24, 4, -17, 8, -17, 8, -24, 15, -24, 15, 1),),
    ),
    "depots": (((-15, 0, -15, -14, 0, -25, 15, -14, 15, 0, -15, 0),), ()),
}


@dataclass(frozen=True)
class Tag:
    """What is drawn for one place, round the origin."""

    place: str
    told: str
    width: int
    height: int
    items: Sequence[Item]

    def enlarged(self, times: float) -> "Tag":
        items = [_enlarged(item, times) for item in self.items]
        return replace(self, width=ceil(self.width * times), height=ceil(self.height * times), items=items)


def _enlarged(item: Item, times: float) -> Item:
    if isinstance(item, Group):
        at = item.at and (item.at[0] * times, item.at[1] * times)
        return replace(item, items=[_enlarged(each, times) for each in item.items], at=at)
    pen = replace(item.pen, width=round(item.pen.width * times, 1))
    match item:
        case Figure():
            return replace(item, lines=[tuple(round(each * times) for each in line) for line in item.lines], pen=pen)
        case Disc():
            return Disc(item.x * times, item.y * times, round(item.radius * times), pen)
        case Text():
            return replace(item, x=item.x * times, y=item.y * times, size=item.size * times)


def counter(power: Power, counters: Counters, code: str) -> list[Item]:
    """Draws counters that look alike as one, with their number at its corner."""
    outlines, solids = SIGNS[counters.kind]
    rim = EDGE
    if counters.stance == "blockade":
        rim = ON_BLOCKADE
    elif counters.stance == "city" and counters.kind not in ("garrison", "depots"):
        rim = IN_THE_CITY
    items: list[Item] = [
        *(box(-SIDE // 2, -SIDE // 2, SIDE, SIDE, pen) for pen in (Pen(fill=power.colour), rim)),
        Figure(outlines, Pen(stroke=power.ink, width=3.5)),
        Figure(solids, Pen(fill=power.ink), closed=True),
        Text(code, 0, 16, 25 if len(code) < 4 else 20, Pen(fill=power.ink), "bold"),
    ]
    if counters.count > 1:
        items.append(Disc(23, -25, 16, Pen(fill=palette.PAPER, stroke=palette.INK, width=2.5)))
        items.append(Text(str(counters.count), 23, -25, 27 if counters.count < 10 else 21, palette.NAME, "bold"))
    return items


def tag_of(
    place: str, stacks: Sequence[Stack], marks: Sequence[Mark], powers: Mapping[str, Power], names: Names
) -> Tag:
    squares = [signs.SIGNS[kind] for kind in dict.fromkeys(mark.kind for mark in marks)]
    for stack in stacks:
        power = powers[stack.power]
        for each in stack.counters:
            squares.append(counter(power, each, names.name(each.minor)[:3] if each.minor else power.code))
    rows = [squares[start : start + IN_A_ROW] for start in range(0, len(squares), IN_A_ROW)]
    leaders = [(names.name(leader), powers[stack.power]) for stack in stacks for leader in stack.leaders]
    lines: list[tuple[str, Power | None]] = [*leaders[:MOST_LEADERS], (place, None)]
    if len(leaders) > MOST_LEADERS:
        lines[MOST_LEADERS - 1] = (f"and {len(leaders) - MOST_LEADERS + 1} more", None)

    height = len(rows) * PITCH + len(lines) * LINE
    top = -height // 2
    items: list[Item] = []
    width = 0
    for row in rows:
        for column, square in enumerate(row):
            items.append(Group(square, at=((column - (len(row) - 1) / 2) * PITCH, top + PITCH / 2)))
        width = max(width, len(row) * PITCH)
        top += PITCH
    for words, owner in lines:
        short = Truncator(words).chars(LONGEST_NAME)
        across = ceil(len(short) * LETTER * LETTERS) + 18
        items.append(box(-across // 2, top, across, LINE - 2, Pen(fill=owner.colour) if owner else PLATE))
        pen = Pen(fill=owner.ink) if owner else palette.NAME
        items.append(Text(short, 0, top + LINE / 2 - 1, LETTERS, pen, "italic" if owner else "roman"))
        width = max(width, across)
        top += LINE
    told = [*(f"{names.name(stack.power)}: {stack_told(stack, names)}" for stack in stacks), *(m.told for m in marks)]
    return Tag(place, ". ".join([place, *told]) + ".", width, height, items)
