"""A place, as the resolver answers it."""

import math
from dataclasses import dataclass

from eia_campaign.rules.empires.map_rows import PlaceKind, PlaceRow, Terrain
from eia_campaign.rules.empires.places.spelling import COMPASS, STEP_KM

NEXT_AREA = 0.55  # degrees of latitude to the middle of a neighbouring area, about 60 km
EARTH_RADIUS = 6371.0  # in kilometres


@dataclass(frozen=True)
class Place:
    id: str
    name: str
    kind: PlaceKind
    region: str
    lon: float
    lat: float
    area: str
    """Places with the same area are in one area of the board, as Mantua and “Mantua area” are."""
    beside: str = ""
    """The id of the town after which a spot is named or placed."""
    point: str = ""
    """The point of the compass toward which it lies from that town, if it is in another area."""
    steps: int = 1
    """How many areas away it lies in that direction."""
    is_region: bool = False
    """It stands for anywhere in its region, as “Tyrol” does."""
    capital: bool = False
    port: bool = False
    coast: str = ""
    spires: int = 0
    fleches: int = 0
    harbour_guns: int = 0
    terrain: Terrain = "clear"
    provisional: bool = False
    """Its figures are our estimate."""

    @classmethod
    def listed(cls, row: PlaceRow) -> "Place":
        fields = row.model_dump(exclude={"key", "other_names", "source", "trust"})
        return cls(id=row.key, area=row.key, provisional=row.provisional, **fields)

    def km_to(self, other: "Place") -> float:
        """Measures the way as the crow flies."""
        north = math.radians(other.lat - self.lat)
        east = math.radians(other.lon - self.lon)
        narrowing = math.cos(math.radians(self.lat)) * math.cos(math.radians(other.lat))
        haversine = math.sin(north / 2) ** 2 + narrowing * math.sin(east / 2) ** 2
        return 2 * EARTH_RADIUS * math.asin(math.sqrt(haversine))

    def spot(self, point: str = "", steps: int = 1) -> "Place":
        """Makes the spot in this town's area, or the one so many steps toward a point of the compass."""
        bearing = point if steps == 1 else f"{steps * STEP_KM} km {point}"
        id = f"{bearing.lower().replace(' ', '-')}-of-{self.id}" if point else f"{self.id}-area"
        east, north = COMPASS.get(point, (0, 0))
        degrees = steps * NEXT_AREA
        return Place(
            id=id,
            name=f"{bearing} of {self.name}" if point else f"{self.name} area",
            kind="spot",
            region=self.region,
            lon=round(self.lon + east * degrees / math.cos(math.radians(self.lat)), 3),
            lat=round(self.lat + north * degrees, 3),
            area=id if point else self.area,
            beside=self.id,
            point=point,
            steps=steps,
            terrain=self.terrain,
            provisional=self.provisional,
        )
