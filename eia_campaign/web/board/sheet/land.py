"""Our map as it lies under the counters: cut to a window, with its names subdued and its lines as thin at any zoom."""

from collections.abc import Iterable, Iterator, Set
from dataclasses import replace
from functools import lru_cache

from eia_campaign.web.board.sheet.window import Point, Window
from eia_campaign.web.map import lettering, palette
from eia_campaign.web.map.drawing import Disc, Figure, Group, Item, Pattern, Text
from eia_campaign.web.map.picture import Picture
from eia_campaign.web.map.plate import plate_of, sea, waters
from eia_campaign.web.map.shapes import Line, europe

TOWNS_FROM = 2.4  # the zoom at which the towns' names can be read
LARGEST_TOWN_NAME = 38
LARGEST_NAME = 64
MARGIN = 20  # kilometres round the window, for the width of a line


@lru_cache(maxsize=2)
def land_in(picture: Picture, window: Window) -> tuple[Group, list[Pattern]]:
    """Answers the seas, regions and borders, and the patterns that they are painted with."""
    plate = plate_of(picture)
    regions = [region for key, region in plate.regions.items() if key in europe().regions]
    layers = [sea(), plate.unused, *regions, waters(), plate.borders]
    return Group(list(_cut(layers, window))), plate.patterns


def names_in(picture: Picture, window: Window, taken: Set[Point]) -> list[Text | Disc]:
    """Answers the names of seas and regions and, close up, the towns at which no pile stands."""
    is_close = window.zoom >= TOWNS_FROM
    items: list[Text | Disc] = []
    town = None
    for item in lettering.names(picture.gazetteer, "near" if is_close else "far").items:
        if not isinstance(item, Text | Disc):
            continue
        if isinstance(item, Disc):  # a town's name, if it has one, comes next
            town = item
        point = window.on_the_sheet(town.x, town.y) if town else window.on_the_sheet(item.x, item.y)
        if not window.shows(point) or (town and point in taken):
            continue
        if isinstance(item, Disc):
            items.append(Disc(*point, 7, replace(item.pen, width=2)))
        elif town:
            zoom = min(window.zoom, LARGEST_TOWN_NAME / item.size)
            beside = (point[0] + (item.x - town.x) * zoom, point[1] + (item.y - town.y) * zoom)
            items.append(_lettered(item, beside, zoom))
        else:
            quiet = item if item.pen == palette.SEA_NAME else replace(item, pen=palette.QUIET)
            items.append(_lettered(quiet, point, min(window.zoom, LARGEST_NAME / item.size)))
    return items


def _lettered(text: Text, at: tuple[float, float], zoom: float) -> Text:
    return replace(text, x=at[0], y=at[1], size=text.size * zoom, width=text.width * zoom)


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
