"""What the counters stand on. A point is counted from the top left corner, and y grows downward."""

from typing import Protocol, TypeAlias

from eia_campaign.rules.empires.places.place import Place
from eia_campaign.web.map.projection import project
from eia_campaign.web.map.shapes import HEIGHT, WIDTH

Point: TypeAlias = tuple[float, float]


class Ground(Protocol):
    """Its unit is about a kilometre, whatever the picture, so the page's zoom means the same on any ground."""

    @property
    def size(self) -> Point: ...

    def point_of(self, place: Place) -> Point: ...

    def on_our_map(self, point: Point) -> Point:
        """Answers the point of our own map that lies at the same spot of Europe."""
        ...


class OurMap:
    size = (WIDTH, HEIGHT)

    def point_of(self, place: Place) -> Point:
        return project(place.lon, place.lat)

    def on_our_map(self, point: Point) -> Point:
        return point
