"""What a group adds to the gazetteer: spots of its own, and the figures that its own board shows for a town."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from eia_campaign.engine.commands import RARE, Choice, Command, Pick
from eia_campaign.engine.picks import ACTING_POWER
from eia_campaign.engine.refusals import Impossible, Malformed, NotYours
from eia_campaign.engine.text import quoted
from eia_campaign.engine.turn import Why
from eia_campaign.engine.values import Name
from eia_campaign.engine.words import counted, listed
from eia_campaign.rules.base.sieges.cities import SIEGES, check_no_assault, siege_at
from eia_campaign.rules.empires.map_rows import HarbourGuns, Terrain, Works
from eia_campaign.rules.empires.places.marks import PlaceName, YesNoOrMap
from eia_campaign.rules.empires.places.place import Place
from eia_campaign.rules.empires.places.resolver import SPOTS, TOWN_FIGURES, NamedSpot, TownFigures
from eia_campaign.rules.empires.places.spelling import spelled
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.armies import AT_HOME, UNPLACED
from eia_campaign.rules.empires.turn import Turn

MOST_SPOTS = 300


def certain(position: Position, text: str, field: str) -> Place:
    """Answers the place that a name means, or refuses with the likeliest names."""
    places = position.places
    if place := places.find(text):
        return place
    likely = [places.written(each) for each in places.fitting(text) or places.near(text)]
    hint = f" Do you mean {listed(likely, 'or')}?" if likely else ""
    raise Malformed(f"The map cannot tell where {quoted(text)} is.{hint}", field=field)


def figures_told(town: Place) -> str:
    told = [counted(town.spires, "spire"), counted(town.fleches, "fleche")]
    if town.port:
        told.append(f"a port with {counted(town.harbour_guns, 'harbour gun')}")
    return listed([*told, f"{town.terrain} terrain"])


def correct(turn: Turn, town: Place, **figures: object) -> bool:
    """Keeps these figures for a town, in place of what it had. Answers whether that changed anything."""
    before = TownFigures.model_validate(town, from_attributes=True)
    after = TownFigures.model_validate(before.model_dump() | figures)
    if after == before and not town.provisional:
        return False
    turn.set(TOWN_FIGURES, town.id, after)
    corrected = turn.places.get(town.id) or town
    turn.note(Why(f"From now on {town.name} has {figures_told(corrected)}."))
    return True


def _regions(position: Position) -> list[Choice]:
    choices = [Choice(key, position.gazetteer.region_name(key)) for key in position.gazetteer.regions]
    return sorted(choices, key=lambda choice: choice.label)


def _stock_names(position: Position) -> set[str]:
    """Lists what the site itself writes for a piece's place. A spot of such a name would draw those pieces to it."""
    return {spelled(name) for name in (AT_HOME, UNPLACED, *(row.place for row in position.rulebook.setup))}


class NameSpot(Command):
    """Give a name of your own to a spot that the map lacks. Everyone can then use it, and can see that you named it."""

    label = "Name a spot"
    kind = "table"
    for_players = True
    lasting = True

    type: Literal["spot.name"] = "spot.name"
    power: Annotated[str | None, ACTING_POWER] = Field(None, title="Named by")
    name: Name
    at: PlaceName = Field(title="Where it is", description="Such as “Verona area” or “NW of Verona”.")
    region: Annotated[str | None, Pick("region", _regions), RARE] = Field(
        None, description="The game master chooses one if the spot lies across a border from that town."
    )

    def run(self, turn: Turn) -> str:
        places = turn.places
        id = "spot-" + "-".join(spelled(self.name).split())
        if not spelled(self.name):
            raise Malformed("A name needs a letter or a digit.", field="name")
        if taken := places.fitting(self.name):
            raise Impossible(f"That name already means {places.written(taken[0])}.", field="name")
        if spelled(self.name) in _stock_names(turn):
            raise Impossible("The site uses that name for forces that have yet to be placed.", field="name")
        if len(turn.state.rows(SPOTS)) >= MOST_SPOTS:
            raise Impossible(f"A campaign has at most {MOST_SPOTS} spots. The game master can forget some.")
        at = certain(turn, self.at, "at")
        if at.is_region or at.id in turn.state.rows(SPOTS):
            raise Malformed("Say which town or sea it is beside.", field="at")
        town = at.beside or at.id
        spot = NamedSpot(name=self.name, beside=town, point=at.point, steps=at.steps, region=self.region or "")
        if self.region and self.region != at.region:
            if not turn.sender.is_game_master:
                raise NotYours("Only the game master can put a spot across a border from its town.", field="region")
            turn.note(Why(f"It lies in {turn.gazetteer.region_name(self.region)}."))
        turn.set(SPOTS, id, spot)
        return f"A spot is named {self.name}: {at.name}"


def _spots(position: Position) -> Iterator[Choice]:
    return (Choice(id, row.name) for id, row in position.state.rows(SPOTS).items())


class ForgetSpot(Command):
    """Take a named spot off the map. Whatever stands there keeps the name as plain text."""

    label = "Forget a spot"
    kind = "table"
    lasting = True

    type: Literal["spot.forget"] = "spot.forget"
    spot: Annotated[str, Pick("spot", _spots)]

    def run(self, turn: Turn) -> str:
        name = turn.state[SPOTS, self.spot].name
        turn.remove(SPOTS, self.spot)
        return f"The spot named {name} is forgotten"


class CorrectTown(Command):
    """Enter what your own board shows for a town. What you leave empty stays as it is, and no rewind undoes this."""

    label = "Correct a town"
    kind = "table"
    lasting = True

    type: Literal["town.correct"] = "town.correct"
    town: PlaceName
    spires: Works | None = None
    fleches: Works | None = None
    port: YesNoOrMap = Field(None, title="It is a port")
    harbour_guns: HarbourGuns | None = None
    terrain: Terrain | None = None

    def run(self, turn: Turn) -> str:
        town = certain(turn, self.town, "town")
        if town.kind != "town":
            raise Malformed(f"{town.name} is not a town.", field="town")
        figures = self.model_dump(include=set(TownFigures.model_fields), exclude_none=True)
        if not correct(turn, town, **figures):
            raise Impossible("The record already says so.")
        self._bring_siege_up_to_date(turn, town)
        return f"The figures of {town.name} are entered from the board"

    def _bring_siege_up_to_date(self, turn: Turn, town: Place) -> None:
        works = self.model_dump(include={"spires", "fleches"}, exclude_none=True)
        key = siege_at(turn, town.id)
        if key and works:
            check_no_assault(turn, town.id)
            siege = turn.state[SIEGES, key].model_copy(update=works)
            turn.set(SIEGES, key, siege, Why("That holds for its present siege too."))
