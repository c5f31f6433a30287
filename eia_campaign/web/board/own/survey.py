"""How far the pinning has come: where each place stands on the picture, and which towns to pin next."""

from collections.abc import Sequence

from pydantic import BaseModel, Field

from eia_campaign.engine.refusals import Impossible
from eia_campaign.engine.text import folded
from eia_campaign.ledger.models import OwnBoard
from eia_campaign.rules.empires.map_rows import PlaceKind
from eia_campaign.rules.empires.places.place import Place
from eia_campaign.rules.empires.places.resolver import Places
from eia_campaign.web.board.own.ground import OwnGround
from eia_campaign.web.board.own.pins import Pin, pins_of
from eia_campaign.web.board.own.pyramid import levels_of
from eia_campaign.web.map.projection import project

WELL_KNOWN = 30  # the largest towns, which any board will show
SUGGESTED = 6


class PlaceOnPicture(BaseModel):
    id: str
    name: str
    kind: PlaceKind
    spires: int = Field(description="Where places crowd, the page shows those with the most.")
    pinned: bool
    x: float | None = Field(description="In pixels from the left edge. Until the pins fit, only a pinned place has it.")
    y: float | None = Field(description="In pixels from the top edge.")


class Survey(BaseModel):
    id: str = Field(description="Each upload gets a new one.")
    width: int = Field(description="In pixels, upright.")
    height: int
    levels: int = Field(description="Of tiles. Level 0 is one tile, and the last has the picture at its full size.")
    trouble: str | None = Field(description="Why the counters do not stand on the picture yet. Null once they do.")
    suggested: list[str] = Field(description="The ids of well-spread towns to pin next, the best first.")
    places: list[PlaceOnPicture]

    @property
    def pinned(self) -> list[PlaceOnPicture]:
        return [place for place in self.places if place.pinned]


def survey_of(board: OwnBoard, places: Places) -> Survey:
    pins = pins_of(board)
    ground = None
    trouble = None
    try:
        ground = OwnGround(board)
    except Impossible as refusal:
        trouble = refusal.message
    pinned = {pin.place for pin in pins}
    loose = [place for place in places.all() if place.area == place.id and place.id not in pinned]
    shown = [*(_pinned(pin, places) for pin in pins), *(_loose(place, places, ground) for place in loose)]
    towns = [place for place in loose if place.kind == "town" and (not ground or ground.shows(place))]
    return Survey(
        id=board.pk,
        width=board.width,
        height=board.height,
        levels=levels_of(board.width, board.height),
        trouble=trouble,
        suggested=_well_spread(towns, pins),
        places=sorted(shown, key=lambda place: folded(place.name)),
    )


def _pinned(pin: Pin, places: Places) -> PlaceOnPicture:
    place = places.get(pin.place)
    kind = place.kind if place else "spot"
    spires = place.spires if place else 0
    return PlaceOnPicture(id=pin.place, name=pin.name, kind=kind, spires=spires, pinned=True, x=pin.x, y=pin.y)


def _loose(place: Place, places: Places, ground: OwnGround | None) -> PlaceOnPicture:
    x, y = (round(pixels, 1) for pixels in ground.pixel_of(place)) if ground else (None, None)
    name = places.written(place)
    return PlaceOnPicture(id=place.id, name=name, kind=place.kind, spires=place.spires, pinned=False, x=x, y=y)


def _well_spread(towns: Sequence[Place], pins: Sequence[Pin]) -> list[str]:
    """Picks, time after time, the large town that is farthest from every pin and every earlier pick."""
    largest = sorted(towns, key=lambda town: (-town.spires, not town.capital, town.id))[:WELL_KNOWN]
    points = {town.id: complex(*project(town.lon, town.lat)) for town in largest}
    taken = [pin.pair.source for pin in pins]
    picks: list[str] = []
    while points and len(picks) < SUGGESTED:
        others = taken or [sum(points.values()) / len(points)]
        _, pick = max((min(abs(point - other) for other in others), id) for id, point in points.items())
        picks.append(pick)
        taken.append(points.pop(pick))
    return picks
