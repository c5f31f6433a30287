"""The one resolver of names: the gazetteer, with the spots that a group has named and the figures it has corrected."""

from dataclasses import replace
from functools import cached_property

from rapidfuzz import process
from rapidfuzz.distance import OSA

from eia_campaign.engine.state import State, Table
from eia_campaign.engine.values import Record
from eia_campaign.rules.empires.map_rows import Terrain
from eia_campaign.rules.empires.places.gazetteer import Gazetteer
from eia_campaign.rules.empires.places.place import Place
from eia_campaign.rules.empires.places.spelling import Beside, province_in, spelled, without_filler

# The letters that a name needs before one slip in it is forgiven, and before two are.
ONE_SLIP_FROM = 4
TWO_SLIPS_FROM = 8


class NamedSpot(Record):
    name: str
    beside: str
    """The id of a town or a sea."""
    point: str = ""
    steps: int = 1
    region: str = ""
    """Set if the spot lies across a border from its town."""


class TownFigures(Record):
    """What a group's own board shows for a town."""

    spires: int
    fleches: int
    port: bool
    harbour_guns: int
    terrain: Terrain


# The board does not change when a game is rewound.
SPOTS: Table[NamedSpot] = Table("spots", NamedSpot, kind="table", lasting=True)
TOWN_FIGURES: Table[TownFigures] = Table("town_figures", TownFigures, kind="table", lasting=True)


class Places:
    """Reads the state as it is when first asked, so keep one only for a single piece of work."""

    def __init__(self, gazetteer: Gazetteer, state: State) -> None:
        self.gazetteer = gazetteer
        self._state = state
        self._found: dict[str | None, Place | None] = {}
        self._own_spots = dict(state.table(SPOTS.name))
        self._own_figures = dict(state.table(TOWN_FIGURES.name))

    def is_true_to(self, state: State) -> bool:
        """Says whether this reads that state, and no spot or figure in it has changed since."""
        same_spots = state.table(SPOTS.name) == self._own_spots
        return state is self._state and same_spots and state.table(TOWN_FIGURES.name) == self._own_figures

    def get(self, id: str) -> Place | None:
        """Answers the town, the sea or the named spot with this id."""
        listed = self.gazetteer.places.get(id)
        return self._corrected(listed) if listed else self._spots.get(id)

    def all(self) -> list[Place]:
        return [*map(self._corrected, self.gazetteer.places.values()), *self._spots.values()]

    def capital_of(self, region: str) -> Place | None:
        capital = self.gazetteer.capitals.get(region)
        return self._corrected(capital) if capital else None

    def find(self, text: str | None) -> Place | None:
        """Answers the place that a name or an id means, if that is certain."""
        if text not in self._found:
            fitting = self.fitting(text or "")
            self._found[text] = fitting[0] if len(fitting) == 1 else None
        return self._found[text]

    def town_at(self, text: str | None) -> Place | None:
        """Answers the town in whose area a place lies, so that “Mantua area” gives Mantua."""
        place = self.find(text)
        town = self.get(place.area) if place else None
        return town if town and town.kind == "town" else None

    def area_of(self, text: str) -> str:
        """Answers what two places share if they are in one area. A name that is not known has an area of its own."""
        if place := self.find(text):
            return place.area
        return "? " + (spelled(text).removesuffix(" area") or text)

    def same_area(self, one: str, other: str) -> bool:
        return one == other or self.area_of(one) == self.area_of(other)

    def fitting(self, text: str) -> list[Place]:
        """Lists the places that go by exactly this name, whatever its case, accents and punctuation."""
        if place := self.get(text) or self._spot_with_id(text):
            return [place]
        words = spelled(text)
        return self._named(words) or self._described(without_filler(words))

    def near(self, text: str) -> list[Place]:
        """Lists the places that a name with a slip may mean. It gives only those that are nearest."""
        words = without_filler(spelled(text))
        beside = Beside.read(words)
        if beside:
            return [town.spot(beside.point, beside.steps) for town in self._nearest(beside.town) if town.kind == "town"]
        return self._nearest(words)

    def search(self, text: str) -> list[Place]:
        """Lists what someone who has typed this may mean, the best match first."""
        words = without_filler(spelled(text))
        if not words:
            return []
        beside = Beside.read(words)
        if beside:
            begun = [town.spot(beside.point, beside.steps) for town in self._begun(beside.town) if town.kind == "town"]
        else:
            begun = self._begun(words)
        found = (*self.fitting(text), *begun, *self.near(text))
        return list({place.id: place for place in found}.values())

    def written(self, place: Place) -> str:
        """Writes a name that resolves to this place and to no other."""
        town = self.get(place.beside) if place.id not in self._spots else None
        if town:
            return place.name.replace(town.name, self.gazetteer.written(town))
        if place.is_region and self.find(place.name) != place:
            return f"{place.name} province"
        return self.gazetteer.written(place)

    def _corrected(self, place: Place) -> Place:
        figures = self._state.get(TOWN_FIGURES, place.id)
        return replace(place, provisional=False, **figures.model_dump()) if figures else place

    @cached_property
    def _spots(self) -> dict[str, Place]:
        spots = {}
        for id, row in self._state.rows(SPOTS).items():
            if town := self.gazetteer.places.get(row.beside):
                spot = town.spot(row.point, row.steps)
                area = id if row.point else spot.area
                spots[id] = replace(spot, id=id, name=row.name, region=row.region or town.region, area=area)
        return spots

    @cached_property
    def _spots_by_name(self) -> dict[str, Place]:
        return {spelled(spot.name): spot for spot in self._spots.values()}

    def _spot_with_id(self, id: str) -> Place | None:
        """Reads an id such as “mantua-area”, “w-of-venice” or “120-km-w-of-smolensk”."""
        beside = Beside.read(id.replace("-", " ")) if "-" in id else None
        town = self.get(beside.town.replace(" ", "-")) if beside else None
        return town.spot(beside.point, beside.steps) if beside and town and town.kind == "town" else None

    def _named(self, words: str) -> list[Place]:
        """Looks a name up. A town comes before a region of the same name, as Naples does."""
        gazetteer = self.gazetteer
        if listed := gazetteer.by_name.get(words):
            return list(map(self._corrected, listed))
        if spot := self._spots_by_name.get(words) or gazetteer.regions_by_name.get(words):
            return [spot]
        return list(map(self._corrected, gazetteer.by_name_and_region.get(words, ())))

    def _described(self, words: str) -> list[Place]:
        """Reads a name that has words round it, such as “w of venice” or “tyrol province”."""
        if named := self._named(words):
            return named
        if region := self.gazetteer.regions_by_name.get(province_in(words) or ""):
            return [region]
        beside = Beside.read(words)
        if not beside:
            return []
        found = self._named(without_filler(beside.town))
        towns = [place.spot(beside.point, beside.steps) for place in found if place.kind == "town"]
        return towns if towns or beside.point else found

    @property
    def _spellings(self) -> list[str]:
        return [*self.gazetteer.by_name, *self._spots_by_name, *self.gazetteer.regions_by_name]

    def _begun(self, words: str) -> list[Place]:
        """Lists the places with a name that begins so, and then those with a later word that does."""
        inside = f" {words}"
        names = [name for name in self._spellings if words in name]
        first = [place for name in names if name.startswith(words) for place in self._named(name)]
        later = [place for name in names if inside in name for place in self._named(name)]
        first.sort(key=lambda place: (not spelled(place.name).startswith(words), -place.spires, place.name))
        return [*first, *later]

    def _nearest(self, words: str) -> list[Place]:
        if len(words) < ONE_SLIP_FROM:
            return []
        slips = 2 if len(words) >= TWO_SLIPS_FROM else 1
        matches = process.extract(words, self._spellings, scorer=OSA.distance, score_cutoff=slips, limit=20)
        nearest = [name for name, distance, _ in matches if distance == matches[0][1]]
        return list({place.id: place for name in nearest for place in self._named(name)}.values())
