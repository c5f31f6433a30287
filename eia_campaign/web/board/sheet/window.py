"""The part of our map that a sheet shows."""

from math import isfinite
from typing import NamedTuple

from eia_campaign.engine.refusals import Malformed
from eia_campaign.rules.empires.places.place import Place
from eia_campaign.web.map.projection import project
from eia_campaign.web.map.shapes import HEIGHT, WIDTH

LEAST_ZOOM = 1.2
LEAST_ACROSS = 3600  # units of the sheet, which the key under the map needs
NARROWEST = 300  # kilometres. Our coasts are not drawn for a closer look.
LARGEST_COUNTERS = 1.7
TALLEST = 4 / 3
FLATTEST = 1 / 2

Point = tuple[int, int]


class Window(NamedTuple):
    """A rectangle of the map, in kilometres from its top left corner."""

    left: int = 0
    top: int = 0
    width: int = WIDTH
    height: int = HEIGHT

    @classmethod
    def parse(cls, text: str) -> "Window":
        """Reads “x,y,width,height”. The window is widened to a shape that suits a sheet, and moved onto the map."""
        try:
            left, top, width, height = numbers = [float(part) for part in text.split(",", 4)]
        except ValueError:
            raise Malformed("A box is x,y,width,height, such as 1400,1700,700,500.", field="box") from None
        if not all(map(isfinite, numbers)) or width <= 0 or height <= 0:
            raise Malformed("A box is four numbers, and its width and height are more than 0.", field="box")
        if left >= WIDTH or top >= HEIGHT or left + width <= 0 or top + height <= 0:
            raise Malformed(f"That box is off the map, which is {WIDTH} by {HEIGHT}.", field="box")
        across = min(WIDTH, max(width, NARROWEST, min(height, HEIGHT) / TALLEST))
        down = min(HEIGHT, max(height, across * FLATTEST))
        left = min(max(left + (width - across) / 2, 0), WIDTH - across)
        top = min(max(top + (height - down) / 2, 0), HEIGHT - down)
        return cls(int(left), int(top), int(across), int(down))

    @property
    def zoom(self) -> float:
        """The sheet's units to a kilometre."""
        return max(LEAST_ZOOM, LEAST_ACROSS / self.width)

    @property
    def counter_size(self) -> float:
        """How much larger than on the whole map a counter is drawn. A close window has room for large ones."""
        return min(LARGEST_COUNTERS, (self.zoom / LEAST_ZOOM) ** 0.5)

    @property
    def size(self) -> Point:
        return round(self.width * self.zoom), round(self.height * self.zoom)

    def on_the_sheet(self, x: float, y: float) -> Point:
        zoom = self.zoom
        return round((x - self.left) * zoom), round((y - self.top) * zoom)

    def point_of(self, place: Place) -> Point:
        return self.on_the_sheet(*project(place.lon, place.lat))

    def shows(self, point: Point) -> bool:
        across, down = self.size
        return 0 <= point[0] <= across and 0 <= point[1] <= down
