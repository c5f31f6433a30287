"""Composes a sheet from what the whole table knows, and writes it as SVG or PNG."""

from cmath import phase, rect
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from eia_campaign.rules.base.geography.positions import stack_told
from eia_campaign.rules.empires.places.place import Place
from eia_campaign.rules.empires.records.positions import Stack
from eia_campaign.web.board.history import Arrow
from eia_campaign.web.board.sheet.key import band
from eia_campaign.web.board.sheet.land import land_in, names_in
from eia_campaign.web.board.sheet.spacing import Box, set_apart
from eia_campaign.web.board.sheet.tags import Tag, tag_of
from eia_campaign.web.board.sheet.window import Point, Window
from eia_campaign.web.map import palette, png, svg
from eia_campaign.web.map.drawing import Disc, Figure, Group, Item, Pen, Text, as_text
from eia_campaign.web.map.lettering import LETTER
from eia_campaign.web.map.picture import Mark, Picture, Power
from eia_campaign.web.map.shapes import Line

THREAD = Pen(stroke=palette.INK, width=3)
DOT = Pen(fill=palette.INK, stroke=palette.PAPER, width=3)
HEAD = 46  # the length of an arrow's head
SHAFT = 10  # and the width of its shaft


@dataclass(frozen=True)
class Sheet:
    """All that a download shows. It holds stacks and no pieces, so no strength can be drawn."""

    picture: Picture
    window: Window
    stacks: tuple[tuple[Stack, Place | None], ...]
    arrows: tuple[Arrow, ...]
    names: tuple[tuple[str, str], ...]
    """The names of the stacks' powers, minors and leaders, by their keys."""

    def name(self, key: str) -> str:
        return next(name for each, name in self.names if each == key)

    @property
    def powers(self) -> dict[str, Power]:
        return {power.key: power for power in self.picture.powers}


@lru_cache(maxsize=8)
def as_svg(sheet: Sheet) -> bytes:
    layers, (across, down) = _layers(sheet)
    _, patterns = land_in(sheet.picture, sheet.window)
    parts = [
        f'<svg {svg.NAMESPACE} viewBox="0 0 {across} {down}" {svg.LETTERING} role="img">',
        f"<title>{as_text(f'{sheet.picture.title}: the board in {sheet.picture.caption}')}</title>",
        f"<defs>{''.join(pattern.svg for pattern in patterns)}</defs>",
        # An inner element cuts the land off at the sheet's edge, however the file is shown.
        f'<svg width="{across}" height="{down}">',
        *(layer.svg for layer in layers),
        "</svg></svg>\n",
    ]
    return "".join(parts).encode()


@lru_cache(maxsize=4)
def as_png(sheet: Sheet) -> bytes:
    return png.painted(*_layers(sheet))


def _layers(sheet: Sheet) -> tuple[list[Item], Point]:
    """Lists the layers, the lowest first, and answers the sheet's size."""
    picture = sheet.picture
    window = sheet.window
    across, down = window.size
    unplaced = [
        f"{sheet.name(stack.power)} at {stack.place}, {stack_told(stack, sheet)}"
        for stack, place in sheet.stacks
        if not place
    ]
    unplaced += [mark.told for mark in picture.marks if not mark.place]
    key, bottom = band(picture, unplaced, across, down)
    land, _ = land_in(picture, window)
    arrows = [arrow for arrow in sheet.arrows if _is_seen(arrow, window)]
    drawn = [_arrow(arrow, sheet.powers[arrow.power], window) for arrow in arrows]
    tags = _tags(sheet)
    points = list(map(window.point_of, tags))
    wanted = [Box(*point, tag.width, tag.height) for point, tag in zip(points, tags.values(), strict=True)]
    boxes = set_apart(wanted, window.size, [_room_of(_head(arrow, window)) for arrow in arrows])
    names = [each for each in names_in(picture, window, set(points)) if not _is_covered(each, boxes)]
    threads = Figure([(*point, box.x, box.y) for point, box in zip(points, boxes, strict=True)], THREAD)
    dots = [Disc(*point, 8, DOT) for point in points]
    piles = [
        Group(tag.items, "pile", tag.told, {"place": place.id}, at=(box.x, box.y))
        for (place, tag), box in zip(tags.items(), boxes, strict=True)
    ]
    return [land, *names, *drawn, threads, *dots, *piles, key], (across, bottom)


def _is_covered(item: Text | Disc, boxes: Sequence[Box]) -> bool:
    """Tells whether a pile lies on a name. Half a name would only clutter the map."""
    if isinstance(item, Disc):
        return False
    width = item.width or len(item.words) * LETTER * item.size
    room = Box(round(item.x), round(item.y), round(width * 0.9), round(item.size / 2))
    return any(map(room.overlaps, boxes))


def _tags(sheet: Sheet) -> dict[Place, Tag]:
    """Draws a tag for each place in the window that has counters, a siege or a battle."""
    window = sheet.window
    stacks: dict[Place, list[Stack]] = defaultdict(list)
    marks: dict[Place, list[Mark]] = defaultdict(list)
    for stack, place in sheet.stacks:
        if place:
            stacks[place].append(stack)
    for mark in sheet.picture.marks:
        if mark.place:
            marks[mark.place].append(mark)
    places = [place for place in {**stacks, **marks} if window.shows(window.point_of(place))]
    return {
        place: tag_of(place.name, stacks[place], marks[place], sheet.powers, sheet).enlarged(window.counter_size)
        for place in places
    }


def _is_seen(arrow: Arrow, window: Window) -> bool:
    across, down = window.size
    room = _room_of([complex(*window.point_of(place)) for place in arrow.places])
    return room.overlaps(Box(across // 2, down // 2, across, down))


def _head(arrow: Arrow, window: Window) -> tuple[complex, complex, complex]:
    """Answers the tip and the two barbs of an arrow's head."""
    last, tip = (complex(*window.point_of(place)) for place in arrow.places[-2:])
    length = rect(HEAD * window.counter_size, phase(tip - last))
    return tip, tip - length * (1 + 0.45j), tip - length * (1 - 0.45j)


def _room_of(corners: Sequence[complex]) -> Box:
    xs = [round(corner.real) for corner in corners]
    ys = [round(corner.imag) for corner in corners]
    return Box((min(xs) + max(xs)) // 2, (min(ys) + max(ys)) // 2, max(xs) - min(xs), max(ys) - min(ys))


def _arrow(arrow: Arrow, power: Power, window: Window) -> Group:
    """Draws a move in its power's colour, edged so that it shows on that power's own land."""
    tip, left, right = _head(arrow, window)
    neck = (left + right) / 2
    shaft = _line(*(complex(*window.point_of(place)) for place in arrow.places[:-1]), neck)
    width = round(SHAFT * window.counter_size)
    items = [
        Figure([shaft], Pen(stroke=palette.INK, width=width + 6)),
        Figure([_line(tip, left, right)], Pen(fill=power.colour, stroke=palette.INK, width=3.5), closed=True),
        Figure([shaft], Pen(stroke=power.colour, width=width)),
    ]
    return Group(items, "arrow", arrow.told, {"power": power.key})


def _line(*points: complex) -> Line:
    return tuple(round(number) for point in points for number in (point.real, point.imag))
