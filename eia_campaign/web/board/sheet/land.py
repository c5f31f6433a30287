"""Our map as it lies under the counters: cut to a window, with its names subdued and its lines as thin at any zoom."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from eia_campaign.web.board.sheet.window import Window
from eia_campaign.web.map import lettering, palette
from eia_campaign.web.map.drawing import Disc, Figure, Group, Item, Pattern, Text
from eia_campaign.web.map.picture import Picture
from eia_campaign.web.map.plate import plate_of, sea, waters
from eia_campaign.web.map.shapes import Line, europe

TOWNS_FROM = 2.4  # the zoom at which the towns' names can be read
LARGEST_TOWN_NAME = 32
LARGEST_NAME = 64
MARGIN = 20  # kilometres round the window, for the width of a line


@lru_cache(maxsize=4)
def land_in(picture: Picture, window: Window) -> tuple[Group, list[Pattern]]:
    """Answers the seas, regions and borders, and the patterns that they are painted with."""
    plate = plate_of(picture)
    regions = [region for key, region in plate.regions.items() if key in europe().regions]
    layers = [sea(), plate.unused, *regions, waters(), plate.borders]
    return Group(list(_cut(layers, window))), plate.patterns


def names_in(picture: Picture, window: Window, taken: set[str]) -> Group:
    """Answers the names of regions and, close up, the towns. It leaves out the names that piles have taken."""
    is_close = window.zoom >= TOWNS_FROM
    items: list[Item] = []
    for item in lettering.names(picture.gazetteer, "near" if is_close else "far").items:
        if not isinstance(item, Text | Disc):
            continue
        x, y = window.on_the_sheet(item.x, item.y)
        if not window.shows((x, y)):
            continue
        if isinstance(item, Disc):
            items.append(Disc(x, y, 6, replace(item.pen, width=2)))
            continue
        is_a_town = is_close and item.pen == palette.NAME
        if is_a_town and item.words in taken:
            continue
        size = min(item.size * window.zoom, LARGEST_TOWN_NAME if is_a_town else LARGEST_NAME)
        pen = item.pen if item.pen == palette.SEA_NAME else palette.QUIET
        items.append(replace(item, x=x, y=y, size=size, width=item.width * size / item.size, pen=pen))
    return Group(items)


def _cut(items: Iterable[Item], window: Window) -> Iterator[Item]:
    """Moves what the window shows onto the sheet, and drops the rest."""
    for item in items:
        match item:
            case Group(at=(x, y)):
                if window.shows(at := window.on_the_sheet(x, y)):
                    yield replace(item, at=at)
            case Group():
                if inside := list(_cut(item.items, window)):
                    yield replace(item, items=inside)
            case Figure():
                if lines := [_moved(line, window) for line in item.lines if _crosses(line, window)]:
                    yield Figure(lines, item.pen, item.closed)


def _crosses(line: Line, window: Window) -> bool:
    xs = line[::2]
    ys = line[1::2]
    is_across = max(xs) > window.left - MARGIN and min(xs) < window.left + window.width + MARGIN
    return is_across and max(ys) > window.top - MARGIN and min(ys) < window.top + window.height + MARGIN


def _moved(line: Line, window: Window) -> Line:
    points = map(window.on_the_sheet, line[::2], line[1::2])
    return tuple(number for point in points for number in point)
