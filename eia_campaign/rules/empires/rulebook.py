"""The rules document: base game, variant, house rules and options, compiled into one and then frozen."""

import operator
from functools import cached_property
from typing import Annotated, Literal, TypeAlias, TypeVar

from pydantic import Field, JsonValue

from eia_campaign.engine.month import Month
from eia_campaign.engine.values import Amount, Money, Record
from eia_campaign.engine.words import plain
from eia_campaign.rules.empires.figures import Figure, Sourced
from eia_campaign.rules.empires.map_rows import PlaceRow, RegionRow
from eia_campaign.rules.empires.own_rule import MOST_RULES, Definition

MinorStatus: TypeAlias = Literal["neutral", "conquered", "free_state"]
Room: TypeAlias = Literal["", "infantry", "cavalry", "guard", "artillery"]
Measure: TypeAlias = Literal[
    "depot_limit", "forage", "minor_forage", "income",
    "infantry_morale", "cavalry_morale", "trained_morale", "guard_shift", "morale_shift", "influence",
]  # fmt: skip

R = TypeVar("R", bound=Sourced)
LaterTable: TypeAlias = Annotated[tuple[R, ...], Field(exclude_if=lambda rows: not rows)]
"""The type for any new table of the rulebook. It is left out of the document while empty, so old digests still hold."""

RATINGS = r"^(Admiral|[0-9]\.[0-9]\.[0-9](\.[A-D])?\*?)$"
ROMAN = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII", "XIII", "XIV", "XV")


def numerals(numbers: str) -> tuple[str, ...]:
    """Lists each numeral of a range such as I-IX. A counter without a numeral has the empty one."""
    if not numbers:
        return ("",)
    low, _, high = numbers.partition("-")
    return ROMAN[ROMAN.index(low) : ROMAN.index(high or low) + 1]


class LayerRow(Record):
    slug: str
    version: int
    kind: str
    name: str


class OptionRow(Record):
    key: str
    label: str
    value: bool | str
    value_label: str


class PowerRow(Sourced):
    key: str
    name: str
    code: str
    colour: Annotated[str, Field(pattern="^#[0-9a-fA-F]{6}$")]

    @property
    def ink(self) -> str:
        """Black or white, whichever reads better on the power's colour."""
        red, green, blue = (int(self.colour[at : at + 2], 16) for at in (1, 3, 5))
        return "#000" if red * 299 + green * 587 + blue * 114 > 140_000 else "#fff"


class StartRow(Sourced):
    power: str
    status: Annotated[int, Field(ge=1, le=40)]
    money: Money
    manpower: int = 0
    dominant: bool = False


class RelationRow(Sourced):
    kind: Literal["war", "alliance"]
    first: str
    second: str


class PeaceRow(Sourced):
    """An enforced peace that holds as the campaign opens."""

    power: str
    other: str
    until: Month
    """War may be declared from this month."""
    both_ways: bool = True
    """If this is false, only `power` is bound."""


class LeaderRow(Sourced):
    """One printed row. A leader who can be promoted has one for each rank."""

    key: str
    rank: int = 1
    power: str
    name: str
    ratings: Annotated[str, Field(pattern=RATINGS)]
    arrival: Month | None = None
    """This is None for a leader who is there at the start, and for a rank that comes by promotion."""
    elimination: Month | None = None
    special: bool = False
    """A rule of his own decides what happens on the elimination date."""
    transfer_to: str = ""
    note: str = ""


class Dated(Sourced):
    first: Month | None = None
    last: Month | None = None

    @property
    def has_dates(self) -> bool:
        return bool(self.first or self.last)

    def covers(self, month: Month) -> bool:
        return (self.first is None or self.first <= month) and (self.last is None or month <= self.last)


class CorpsRow(Dated):
    owner: str
    """A power, a minor, or a class of minors."""
    numbers: Annotated[str, Field(pattern="^([IVX]+(-[IVX]+)?)?$")] = ""
    kind: str = ""
    size: str = ""
    available: bool = True

    @property
    def name(self) -> str:
        return f"{self.numbers} {self.kind}".strip()

    @property
    def counters(self) -> tuple[str, ...]:
        """The numeral of each counter that the row stands for."""
        return numerals(self.numbers)

    @property
    def figure_key(self) -> str:
        return f"corps.{self.owner}.{self.name}".lower().replace(" ", "-")


class MinorRow(Sourced):
    key: str
    name: str
    status: MinorStatus = "neutral"
    controller: str = ""
    infantry: int | None = None
    cavalry: int | None = None
    ships: int | None = None
    kingdom: str = ""
    exists: bool = True
    """This is false for a minor that must first be formed."""

    @property
    def has_army(self) -> bool:
        """Whether the variant gives its forces, even as none."""
        return (self.infantry, self.cavalry, self.ships) != (None, None, None)


class HulkRow(Sourced):
    minor: str
    count: int
    port: str
    appears: Month | None = None


class SetupRow(Sourced):
    power: str
    place: str
    minor: str = ""
    """The free state whose forces these are, if the power only places them."""
    forces: dict[str, int]
    corps_at_most: bool = False
    anywhere: bool = False
    """The place is a region, within which the player chooses."""
    leaders: tuple[str, ...] = ()
    note: str = ""


class ValueRow(Dated):
    measure: Measure
    powers: tuple[str, ...] = ()
    value: Amount


class TermRow(Sourced):
    """A peace term."""

    key: str
    name: str
    lists: Annotated[str, Field(pattern="^[ABC]+$")]
    effect: str
    blocks: str = ""
    not_with: tuple[str, ...] = ()


class ProvinceRow(Sourced):
    key: str
    name: str
    owner: str = ""
    """The power or minor whose home it is part of."""
    money: Money
    manpower: int
    capital: str = ""

    def figure_key(self, what: Literal["money", "manpower"]) -> str:
        return f"province.{self.key}.{what}"

    def figures(self) -> tuple[Figure, ...]:
        """Lists its money and manpower as figures, if they are values that the owner of a box may replace."""
        if not self.from_the_box:
            return ()
        money = Figure(
            key=self.figure_key("money"),
            label=f"{self.name} province: income ($)",
            shape="whole" if self.money % 1 == 0 else "number",
            value=plain(self.money),
            least=0,
            source=self.source,
            trust=self.trust,
        )
        manpower = {
            "key": self.figure_key("manpower"),
            "label": f"{self.name} province: manpower",
            "shape": "whole",
            "value": str(self.manpower),
        }
        return money, money.model_copy(update=manpower)


class UnitRow(Sourced):
    """A kind of factor that the boxed game lacks, such as frigates."""

    key: str
    name: str
    plural: str = ""
    letters: str = ""
    """Its short form in a force line."""
    naval: bool = False
    room: Room = ""
    """Whose room it takes in a corps. Empty means that it comes on top of the size."""

    @property
    def serves(self) -> str:
        if self.naval:
            return "at sea"
        return f"on land, in the room of {self.room}" if self.room else "on land"


class PriceRow(Sourced):
    """What one power pays for one kind of unit. Whatever is None is as for every power."""

    power: str
    unit: str
    money: Annotated[Money, Field(ge=0, le=9999)] | None = None
    manpower: Annotated[int, Field(ge=0, le=9999)] | None = None
    months: Annotated[int, Field(ge=1, le=120)] | None = None


class OwnRuleRow(Sourced):
    """A roll table or an event that a game master has written as data."""

    key: str
    name: str
    definition: Definition

    @property
    def on_call(self) -> bool:
        return self.definition.moment == "called" and not self.definition.empty

    def purpose(self, power: str) -> str:
        """Names its roll. The name is cut to leave room for a count and a month."""
        return f"own-{self.key[:36]}-{power[:24] or 'roll'}"


class RuleRow(Sourced):
    rule: str
    settings: dict[str, JsonValue] = {}


class Rulebook(Record):
    format: Literal[1] = 1
    layers: tuple[LayerRow, ...]
    options: tuple[OptionRow, ...]
    start: Month
    end: Month
    powers: tuple[PowerRow, ...]
    starts: tuple[StartRow, ...]
    relations: tuple[RelationRow, ...]
    leaders: tuple[LeaderRow, ...]
    corps: tuple[CorpsRow, ...]
    minors: tuple[MinorRow, ...]
    hulks: tuple[HulkRow, ...]
    setup: tuple[SetupRow, ...]
    values: tuple[ValueRow, ...]
    figures: tuple[Figure, ...]
    terms: tuple[TermRow, ...]
    rules: tuple[RuleRow, ...]
    provinces: tuple[ProvinceRow, ...] = ()
    units: tuple[UnitRow, ...] = ()
    own_rules: Annotated[tuple[OwnRuleRow, ...], Field(max_length=MOST_RULES)] = ()
    peaces: LaterTable[PeaceRow] = ()
    prices: LaterTable[PriceRow] = ()
    regions: LaterTable[RegionRow] = ()
    places: LaterTable[PlaceRow] = ()
    pins_map: Annotated[bool, Field(exclude_if=operator.not_)] = False
    """Those two tables are the whole map. An older rulebook holds only what it changes in the shipped one."""
    places_taken_out: Annotated[tuple[str, ...], Field(exclude_if=operator.not_)] = ()
    """The keys of the shipped places that such an older rulebook does without."""

    @cached_property
    def own_rule(self) -> dict[str, OwnRuleRow]:
        return {row.key: row for row in self.own_rules}

    @property
    def own_rolls(self) -> dict[str, int]:
        """The dice that each roll of the group's own tables takes."""
        tables = [row for row in self.own_rules if row.definition.dice]
        return {row.purpose(power): row.definition.dice for row in tables for power in ("", *self.power)}

    @cached_property
    def power(self) -> dict[str, PowerRow]:
        """The powers in play: those that the variant gives a start."""
        starting = {start.power for start in self.starts}
        return {row.key: row for row in self.powers if row.key in starting}

    @cached_property
    def minor(self) -> dict[str, MinorRow]:
        return {row.key: row for row in sorted(self.minors, key=lambda row: row.key)}

    @cached_property
    def ranks(self) -> dict[str, list[LeaderRow]]:
        """Each leader's rows, lowest rank first."""
        ranks: dict[str, list[LeaderRow]] = {}
        for row in self.leaders:
            ranks.setdefault(row.key, []).append(row)
        return {key: sorted(rows, key=lambda row: row.rank) for key, rows in ranks.items()}

    @cached_property
    def figure(self) -> dict[str, Figure]:
        """The listed figures, and the corps sizes and provinces' values that no rule text prints."""
        sizes = (
            Figure(
                key=row.figure_key,
                label=f"{self.name(row.owner)}: {row.name}",
                shape="size",
                value=row.size,
                source=row.source,
                trust=row.trust,
            )
            for row in self.corps
            if row.from_the_box
        )
        provinces = (figure for row in self.provinces for figure in row.figures())
        return {figure.key: figure for figure in (*self.figures, *sizes, *provinces)}

    def name(self, key: str) -> str:
        """Gives the name of a power, a minor, a class of minors, a free state's account, or a leader."""
        key = key.rpartition("/")[2]
        row = self.power.get(key) or self.minor.get(key) or next(iter(self.ranks.get(key, ())), None)
        return row.name if row else key.replace("-", " ").capitalize()
