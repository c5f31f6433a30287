"""Names the place at which something is dropped on the map. A name needs no entry, so a draft can hold it."""

import math
from collections.abc import Iterable, Iterator

from eia_campaign.rules.empires.places.place import Place
from eia_campaign.rules.empires.places.spelling import COMPASS, MOST_STEPS, steps_in
from eia_campaign.rules.empires.position import Position
from eia_campaign.web.board.ground import Point
from eia_campaign.web.map.projection import project
from eia_campaign.web.map.shapes import HEIGHT, WIDTH, Line, europe

# All are in kilometres, which are the units of our map.
ON_THE_TOWN = 10  # so near, a drop means the town even from across a border or from the water
BY_THE_TOWN = 25  # so near, it means a town of its own region, or a fleet's port
STEP_COST = 8  # of two spots that lie about as near, the one that is closer to its town has the better name
TOWNS_TRIED = 6
SPOTS_TRIED = 6


def place_at(position: Position, point: Point, *, afloat: bool) -> Place | None:
    """Answers None off the map, and for troops on open water or in a land that is out of play."""
    x, y = point
    if not (0 <= x <= WIDTH and 0 <= y <= HEIGHT):
        return None
    places = sorted(position.places.all(), key=lambda place: _distance(place, point))
    if afloat:
        return _berth(places, point)
    ashore = [place for place in places if place.kind != "sea" and place.region]
    if ashore and _distance(ashore[0], point) <= ON_THE_TOWN:
        return ashore[0]
    region = region_at(point)
    if not region:
        return _first_within(BY_THE_TOWN, ashore, point)
    inland = [place for place in ashore if place.region == region] or ashore
    return _first_within(BY_THE_TOWN, inland, point) or _in_open_country(inland, region, point)


def region_at(point: Point) -> str | None:
    return next((key for key, region in europe().regions.items() if _holds(region.rings, point)), None)


def _berth(places: list[Place], point: Point) -> Place | None:
    port = _first_within(BY_THE_TOWN, [place for place in places if place.port], point)
    return port or next((place for place in places if place.kind == "sea"), None)


def _in_open_country(places: list[Place], region: str, point: Point) -> Place | None:
    """Prefers a spot that is drawn inside the region, so that the counter stays on the side where it was dropped."""
    towns = [place for place in places if place.kind == "town"][:TOWNS_TRIED]
    costs = {place: _distance(place, point) for place in places[:1]}
    for town in towns:
        costs |= {spot: _distance(spot, point) + STEP_COST * spot.steps for spot in _spots_round(town, point)}
    best = sorted(costs, key=costs.__getitem__)[:SPOTS_TRIED]
    rings = europe().regions[region].rings
    inside = [place for place in best if not place.point or _holds(rings, project(place.lon, place.lat))]
    return next(iter(inside or best), None)


def _spots_round(town: Place, point: Point) -> Iterator[Place]:
    """Lists a town's spots that are about as far from it as the point is."""
    steps = min(steps_in(_distance(town, point)), MOST_STEPS)
    for each in range(max(1, steps - 1), steps + 1):
        yield from (town.spot(bearing, each) for bearing in COMPASS)


def _first_within(km: float, places: list[Place], point: Point) -> Place | None:
    return places[0] if places and _distance(places[0], point) <= km else None


def _distance(place: Place, point: Point) -> float:
    return math.dist(project(place.lon, place.lat), point)


def _holds(rings: Iterable[Line], point: Point) -> bool:
    """A point is inside a shape if a line due east from it crosses the outline an odd number of times."""
    x, y = point
    crossings = 0
    for ring in rings:
        corners = list(zip(ring[::2], ring[1::2], strict=True))
        for (x1, y1), (x2, y2) in zip(corners, [*corners[1:], corners[0]], strict=True):
            if (y1 > y) != (y2 > y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1):
                crossings += 1
    return crossings % 2 == 1
