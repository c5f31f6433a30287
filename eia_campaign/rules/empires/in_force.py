"""The values and corps in force for a month. The state keeps them, so mending a rule cannot alter the past."""

from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import groupby

from eia_campaign.engine.state import Table, by_key
from eia_campaign.engine.turn import Why
from eia_campaign.engine.values import Amount, Record
from eia_campaign.engine.words import plain, signed, signed_dollars
from eia_campaign.rules.empires.rulebook import ROMAN, Measure


def tenths(morale: Decimal) -> str:
    return f"{morale:.1f}"


@dataclass(frozen=True)
class Gauge:
    """What a measure is called, and how its amount is written."""

    name: str
    written: Callable[[Decimal], str]
    announced: bool = True
    """Whether the log tells of a change. It does not for what follows a status marker, whose moves it has told."""


MEASURES: dict[Measure, Gauge] = {
    "forage": Gauge("foraging roll modifier", signed),
    "income": Gauge("adjustment to each quarter's money", signed_dollars),
    "infantry_morale": Gauge("infantry morale", tenths),
    "cavalry_morale": Gauge("cavalry morale", tenths),
    "guard_shift": Gauge("largest guard shift", plain),
    "morale_shift": Gauge("shift to land morale", signed, announced=False),
    "influence": Gauge("influence among the minors", signed, announced=False),
    "depot_limit": Gauge("number of corps that one depot may supply", plain),
    "minor_forage": Gauge("foraging roll modifier of European minors", signed),
    "trained_morale": Gauge("morale of Polish and British-trained infantry", tenths),
}


class Line(Record):
    amount: Amount
    text: str
    rule: str
    provisional: bool = False


class Value(Record):
    measure: Measure
    power: str = ""
    lines: tuple[Line, ...]

    @property
    def total(self) -> Decimal:
        return sum((line.amount for line in self.lines), Decimal(0))

    @property
    def name(self) -> str:
        return MEASURES[self.measure].name

    @property
    def written(self) -> str:
        return MEASURES[self.measure].written(self.total)

    @property
    def provisional(self) -> bool:
        return any(line.provisional for line in self.lines)


class Corps(Record):
    """One counter, or a run of like ones."""

    kind: str
    numbers: str
    size: str | None = None
    """The counter's size, or None while nobody has entered it."""
    available: bool
    rule: str
    provisional: bool

    @property
    def name(self) -> str:
        return f"{self.numbers} {self.kind}".strip()

    @property
    def written(self) -> str:
        if not self.available:
            return "not available"
        return self.size or "size unknown"


def value_key(measure: str, power: str = "") -> str:
    return f"{measure}/{power}" if power else measure


def _powers(key: str, row: Value) -> tuple[str, ...]:
    return (row.power,) if row.power else ()


VALUES: Table[Value] = Table("in_force", Value, powers=_powers, kind="calendar", derived=True)
# The values that the game master has fixed, which outrank what the rules work out.
FIXED_VALUES: Table[Value] = Table("fixed_values", Value, powers=_powers)
CORPS: Table[tuple[Corps, ...]] = Table("corps", tuple[Corps, ...], powers=by_key, kind="forces", derived=True)


@dataclass
class InForce:
    """Gathers what the rules say for this month. They write in the rulebook's order, so later layers win."""

    values: dict[str, Value] = field(default_factory=dict)
    counters: dict[str, dict[tuple[str, str], Corps]] = field(default_factory=dict)
    """Each owner's counters, by kind and numeral."""

    def set(self, measure: Measure, power: str, amount: Decimal | int, why: Why) -> None:
        """Replaces whatever earlier rules said of a value. An empty `power` means that it holds for all."""
        self.values.pop(value_key(measure, power), None)
        self.add(measure, power, amount, why)

    def add(self, measure: Measure, power: str, amount: Decimal | int, why: Why) -> None:
        """Adds an amount to a value, as one more line of its explanation."""
        key = value_key(measure, power)
        earlier = [line for line in self.values[key].lines if line.amount] if key in self.values else []
        line = Line(amount=Decimal(amount), text=why.text, rule=why.rule, provisional=why.provisional)
        self.values[key] = Value(measure=measure, power=power, lines=(*earlier, line))

    def withhold(self, owner: str, kind: str, rule: str) -> None:
        """Makes all the owner's counters of one kind unavailable."""
        counters = self.counters.get(owner, {})
        for key, corps in counters.items():
            if corps.kind == kind:
                counters[key] = corps.model_copy(update={"available": False, "rule": rule})

    def corps(self, owner: str) -> tuple[Corps, ...]:
        """Lists the owner's counters, with neighbours that are alike joined into one run, such as I-IX."""
        counters = self.counters[owner]
        kinds = list(dict.fromkeys(kind for kind, _ in counters))
        numerals = ("", *ROMAN)
        order = sorted(counters, key=lambda key: (kinds.index(key[0]), numerals.index(key[1])))
        runs = []
        for corps, keys in groupby(order, counters.__getitem__):
            first, *others = (numeral for _, numeral in keys)
            numbers = f"{first}-{others[-1]}" if others else first
            runs.append(corps.model_copy(update={"numbers": numbers}))
        return tuple(runs)
