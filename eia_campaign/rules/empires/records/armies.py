"""The state of forces that several rules share: the pieces on a power's sheet, and where its leaders stand."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Literal, TypeAlias

from eia_campaign.engine.month import Month
from eia_campaign.engine.state import State, Table
from eia_campaign.engine.values import Record
from eia_campaign.rules.empires.records.statements import power_of
from eia_campaign.rules.empires.rulebook import Rulebook, UnitRow
from eia_campaign.rules.empires.units import spelled

PieceKind: TypeAlias = Literal["corps", "garrison", "cossacks", "fleet", "depots", "hulks", "reinforcements"]

TROOPS = ("guard", "infantry", "militia", "feudal", "cavalry", "artillery")
HOLDS: dict[PieceKind, tuple[str, ...]] = {
    "corps": TROOPS,
    "garrison": ("guard", "infantry", "militia"),
    "cossacks": ("cossacks",),
    "fleet": ("ships",),
    "depots": ("depots",),
    "hulks": ("hulks",),
    "reinforcements": (*TROOPS, "ships"),
}
ON_LAND: tuple[PieceKind, ...] = ("corps", "garrison", "cossacks")
MOUNTED = ("cavalry", "cossacks")
ROOM = {"guard": "g", "infantry": "i", "militia": "i", "feudal": "i", "cavalry": "c", "artillery": "a"}


def held_by(kind: PieceKind, rulebook: Rulebook) -> tuple[str, ...]:
    """With the variant's own units, which go where ships or infantry do."""
    own = (row.key for row in rulebook.units if ("ships" if row.naval else "infantry") in HOLDS[kind])
    return tuple(dict.fromkeys((*HOLDS[kind], *own)))


def fighters(rulebook: Rulebook) -> tuple[str, ...]:
    return (*held_by("corps", rulebook), "cossacks")


def same_area(one: str, other: str) -> bool:
    """The set-up says “Ulm area” where a player will type “Ulm”."""
    return one.casefold().removesuffix(" area") == other.casefold().removesuffix(" area")


class Piece(Record):
    power: str
    """Who controls it."""
    kind: PieceKind
    place: str
    factors: dict[str, int]
    minor: str | None = None
    """The free state that owns it."""
    counter: str | None = None
    landed: Month | None = None
    typed: bool | None = None
    """It stands for strengths that are kept on paper, and lasts for one battle."""

    @property
    def size(self) -> int:
        return sum(self.factors.values())

    @property
    def name(self) -> str:
        unlisted = "Unlisted corps" if self.kind == "corps" else self.kind.title()
        return f"{(self.minor or '').replace('-', ' ').title()} {self.counter or unlisted}".strip()

    @property
    def placed(self) -> str:
        """A set-up may name a region, such as “Own territory”, where play names a place."""
        region = self.place.startswith(("Own ", "Home ", "Cities "))
        return f"{self.name} in {self.place[0].lower()}{self.place[1:]}" if region else f"{self.name} at {self.place}"

    @property
    def told(self) -> str:
        return f"{self.placed}: {spelled(self.factors)}"

    def is_at(self, place: str) -> bool:
        return same_area(self.place, place)


class Post(Record):
    power: str
    place: str


PIECES: Table[Piece] = Table(
    "pieces",
    Piece,
    topic=lambda row: "fleets" if row.kind == "fleet" else "forces",
    topics=("fleets", "forces"),
    powers=lambda key, row: (row.power,),
    kind="forces",
)
# A leader in play who has no post is off the map.
POSTS: Table[Post] = Table(
    "posts", Post, topic="forces", latest_wins=True, powers=lambda key, row: (row.power,), kind="forces"
)


def sheet_of(state: State, power: str) -> dict[str, Piece]:
    return {key: piece for key, piece in state.rows(PIECES).items() if piece.power == power and not piece.typed}


def pieces_at(state: State, power: str, place: str, kinds: Iterable[str] = ON_LAND) -> dict[str, Piece]:
    return {key: piece for key, piece in sheet_of(state, power).items() if piece.is_at(place) and piece.kind in kinds}


def factors_in(pieces: Iterable[Piece]) -> Counter[str]:
    total: Counter[str] = Counter()
    for piece in pieces:
        total.update(piece.factors)
    return total


def room_in(size: str) -> dict[str, int]:
    """By letter, from a size such as 2g-8i/m-1c. Infantry and militia share theirs."""
    return {letter: int(number) for number, letter in re.findall(r"([0-9]+)([igca])", size)}


def room_for(factors: Mapping[str, int], own: Iterable[UnitRow] = ()) -> Counter[str]:
    """What they take up, by letter."""
    letters = {row.key: ROOM[row.room] for row in own if row.room} | ROOM
    needed: Counter[str] = Counter()
    for unit, count in factors.items():
        if unit in letters:
            needed[letters[unit]] += count
    return needed


def fits(factors: Mapping[str, int], size: str, own: Iterable[UnitRow] = ()) -> bool:
    return room_for(factors, own) <= Counter(room_in(size))


class Arrival(Record):
    account: str
    month: Month
    factors: dict[str, int]


ARRIVALS: Table[Arrival] = Table(
    "arrivals", Arrival, topic="forces", powers=lambda key, row: (power_of(row.account),), kind="forces"
)
