"""The names on the map, in two tiers, and the towns. They follow a variant's own names and places."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from math import hypot
from statistics import fmean

from eia_campaign.rules.empires.places.gazetteer import Gazetteer
from eia_campaign.rules.empires.places.place import Place
from eia_campaign.web.map import palette
from eia_campaign.web.map.drawing import Disc, Group, Item, Text
from eia_campaign.web.map.projection import project
from eia_campaign.web.map.shapes import Label, Tier, europe
from variants.compiling.shipped_map import shipped_map

LETTER = 0.52  # the width of an average letter, as a share of its size
TOWN_SIZE = 12

Point = tuple[float, float]


@lru_cache(maxsize=32)
def names(gazetteer: Gazetteer, tier: Tier, *, with_towns: bool = True) -> Group:
    shapes = europe()
    items: list[Item] = []
    for labels, pen in ((shapes.sea_labels, palette.SEA_NAME), (shapes.land_labels, palette.QUIET)):
        for each in labels[tier]:
            items.append(Text(each.text, each.x, each.y, each.size, pen, "italic", angle=each.angle, width=each.width))
    for key, region in shapes.regions.items():
        if key in gazetteer.regions:
            items += _region_name(gazetteer.region_name(key), region.labels[tier], tier)
    if tier == "near" and with_towns:
        items += _towns(gazetteer)
    return Group(items, tier, hidden=tier == "near")


def _region_name(name: str, built: Sequence[Label], tier: Tier) -> Iterator[Text]:
    if built and " ".join(line.text for line in built).casefold() != name.casefold():
        built = [_refitted(name.upper() if tier == "near" else name, built)]
    for line in built:
        if tier == "near":
            yield Text(
                line.text, line.x, line.y, line.size, palette.NEAR_NAME, "bold", "middle", line.angle, line.width
            )
        else:
            yield Text(line.text, line.x, line.y, line.size, palette.NAME, "roman", "middle", line.angle, line.width)


def _refitted(name: str, built: Sequence[Label]) -> Label:
    """Sets another name in the room of the built one. A long one shrinks, though never to less than half."""
    first = built[0]
    room = max(line.width for line in built)
    letter = LETTER * 1.4 if name.isupper() else LETTER
    size = min(first.size, max(first.size / 2, room / (letter * len(name))))
    x = fmean(line.x for line in built)
    y = fmean(line.y for line in built)
    return Label(text=name, x=x, y=y, size=size, angle=first.angle, width=0)


def _towns(gazetteer: Gazetteer) -> Iterator[Item]:
    shipped = {row.key: (row.name, row.lon, row.lat) for row in shipped_map().places}
    for place in gazetteer.places.values():
        if place.kind == "sea":
            continue
        x, y = project(place.lon, place.lat)
        yield Disc(x, y, 3 if place.capital else 2.2, palette.CAPITAL if place.capital else palette.TOWN)
        built = europe().town_labels.get(place.id)
        if built and built.text == place.name and hypot(built.x - x, built.y - y) < built.width + TOWN_SIZE:
            yield Text(built.text, built.x, built.y, built.size, palette.NAME, width=built.width)
        elif shipped.get(place.id) != (place.name, place.lon, place.lat):  # a shipped town with no label has no room
            yield Text(place.name, x + 5, y, TOWN_SIZE, palette.NAME, anchor="start")


@cache
def _near_labels() -> list[Label]:
    of_regions = (label for region in europe().regions.values() for label in region.labels["near"])
    return [*europe().town_labels.values(), *of_regions]


@lru_cache(maxsize=1024)
def clearest(points: tuple[Point, ...], width: float, height: float) -> Point:
    """Answers the first of these points at which something of that size covers the fewest names of the near tier."""

    def covered(point: Point) -> int:
        x, y = point
        level = (label for label in _near_labels() if abs(label.y - y) < (label.size + height) / 2)
        return sum(abs(label.x - x) < (label.width + width) / 2 + 4 for label in level)

    return min(points, key=covered)


@lru_cache(maxsize=32)
def spots(named: tuple[Place, ...]) -> Group:
    """Draws a group's own spots. One in a town's area goes above or below the town, wherever there is room."""
    items: list[Item] = []
    taken: set[Point] = set()
    for spot in named:
        x, y = project(spot.lon, spot.lat)
        lines = (0, 1, -1, 2, -2) if spot.point else (1, -1, 2, -2, 3)
        width = len(spot.name) * LETTER * TOWN_SIZE
        free = [line for line in lines if (x, y + line * TOWN_SIZE) not in taken] or lines
        points = [(x + aside, y + line * TOWN_SIZE) for line in free for aside in (0, width / 2, -width / 2)]
        point = clearest(tuple(points), width, TOWN_SIZE - 2)
        taken.add((x, point[1]))
        items.append(Text(spot.name, *point, TOWN_SIZE - 1, palette.WAR_NAME, "italic"))
    return Group(items, "near", hidden=True)
