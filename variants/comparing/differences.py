"""What differs between two rulebooks, in sentences."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Literal

from pydantic import BaseModel

from eia_campaign.engine.month import PATTERN, Month
from eia_campaign.engine.words import dollars, listed, plain
from eia_campaign.rules.base.custom.rules import describe
from eia_campaign.rules.empires.in_force import MEASURES
from eia_campaign.rules.empires.rule import title_of
from eia_campaign.rules.empires.rulebook import OwnRuleRow, RelationRow, Rulebook
from eia_campaign.rules.empires.track import Square
from eia_campaign.rules.empires.units import spelled

NAMING = ("power", "owner", "controller", "minor", "transfer_to", "powers")  # fields that hold a country's key
UNSHOWN = ("key", "rule", "value_label")
CALLED = {
    "first": "first month",
    "last": "last month",
    "appears": "first month",
    "code": "marker",
    "special": "special rule",
    "transfer_to": "transfer",
    "corps_at_most": "leave to use fewer corps",
    "anywhere": "free placing",
    "not_with": "terms ruled out",
    "room": "room in a corps",
    "least": "lowest allowed",
    "most": "highest allowed",
}
PLURAL = ("forces", "leaders", "powers", "ratings", "ships", "letters", "lists", "terms ruled out")


@dataclass(frozen=True)
class Difference:
    table: str
    what: Literal["added", "removed", "changed"]
    subject: str
    details: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        details = f" ({'; '.join(self.details)})" if self.details else ""
        return (
            f"{self.subject}: {'; '.join(self.details)}."
            if self.what == "changed"
            else f"{self.what.title()}: {self.subject}{details}."
        )


@dataclass(frozen=True)
class Compared:
    title: str
    identity: tuple[str, ...]
    subject: Callable[[Rulebook, Any], str]
    telling: tuple[str, ...] = ()
    """What is worth saying of a row that is new."""


def _since(row: Any) -> str:
    return f" from {row.first.name}" if row.first else ""


def _whose(book: Rulebook, row: Any) -> str:
    return f" of {listed(map(book.name, row.powers))}" if row.powers else ""


def _rule(book: Rulebook, row: Any) -> str:
    return f"{title_of(row.rule)} ({row.source})"


TABLES = {
    "layers": Compared("Variant and house rules", ("slug",), lambda book, row: row.name, ("version",)),
    "options": Compared("Options", ("key",), lambda book, row: row.label, ("value",)),
    "rules": Compared("Rules", ("rule",), _rule, ("settings",)),
    "own_rules": Compared("Rules of our own", ("key",), lambda book, row: row.name),
    "powers": Compared("Powers", ("key",), lambda book, row: row.name),
    "starts": Compared("The start", ("power",), lambda book, row: book.name(row.power), ("status", "money")),
    "relations": Compared(
        "Wars and alliances at the start",
        ("first", "second"),
        lambda book, row: f"{book.name(row.first)} and {book.name(row.second)}",
        ("kind",),
    ),
    "leaders": Compared(
        "Leaders",
        ("key", "rank"),
        lambda book, row: row.name + (f" (rank {row.rank})" if row.rank > 1 else ""),
        ("power", "ratings", "arrival", "elimination"),
    ),
    "corps": Compared(
        "Corps",
        ("owner", "numbers", "kind", "first"),
        lambda book, row: f"{book.name(row.owner)}, {row.name}{_since(row)}",
        ("size", "last"),
    ),
    "units": Compared("Unit types", ("key",), lambda book, row: row.name),
    "minors": Compared("Minors", ("key",), lambda book, row: row.name, ("controller",)),
    "provinces": Compared("Provinces", ("key",), lambda book, row: row.name, ("owner", "money", "manpower")),
    "hulks": Compared(
        "Hulks", ("minor", "port", "appears"), lambda book, row: f"{book.name(row.minor)} at {row.port}", ("count",)
    ),
    "setup": Compared(
        "Set-up", ("power", "place", "minor"), lambda book, row: f"{book.name(row.power)} at {row.place}", ("forces",)
    ),
    "values": Compared(
        "Dated values",
        ("measure", "powers", "first"),
        lambda book, row: f"The {MEASURES[row.measure].name}{_whose(book, row)}{_since(row)}",
        ("value", "last"),
    ),
    "figures": Compared("Prices and charts", ("key",), lambda book, row: row.label, ("value",)),
    "terms": Compared("Peace terms", ("key",), lambda book, row: f"{row.key} {row.name}"),
}


def differences(old: Rulebook, new: Rulebook) -> list[Difference]:
    found = []
    if (old.start, old.end) != (new.start, new.end):
        now, before = (f"{book.start.name} to {book.end.name}" for book in (new, old))
        found.append(Difference("Dates", "changed", "The campaign", (f"it now runs from {now} (it was {before})",)))
    orders = [
        [key for key in (row.power for row in book.starts) if key in old.power and key in new.power]
        for book in (old, new)
    ]
    if orders[0] != orders[1]:
        order = listed(new.name(row.power) for row in new.starts)
        found.append(Difference("The start", "changed", "The order of setting up", (f"it is now {order}",)))
    for name in TABLES:
        found += between(name, old, getattr(old, name), new, getattr(new, name))
    return found


def between(
    name: str, old: Rulebook, old_rows: Sequence[BaseModel], new: Rulebook, new_rows: Sequence[BaseModel]
) -> Iterator[Difference]:
    """The differences in one table. The rulebooks only lend their names."""
    table = TABLES[name]
    before, after = _by_identity(old_rows, table), _by_identity(new_rows, table)
    for key, row in after.items():
        if key not in before:
            told = [
                value if field == "wording" else f"{field} {value}"
                for field, value in _facts(new, row, table.telling).items()
            ]
            yield Difference(table.title, "added", table.subject(new, row), tuple(told))
        elif row != before[key] and (changes := tuple(_changes(*_both_facts(old, before[key], new, row)))):
            yield Difference(table.title, "changed", table.subject(new, row), changes)
    for key, row in before.items():
        if key not in after:
            yield Difference(table.title, "removed", table.subject(old, row))


def _by_identity(rows: Sequence[BaseModel], table: Compared) -> dict[object, BaseModel]:
    """Rows that agree in their identity are told apart by their order."""
    seen: Counter[object] = Counter()
    keyed: dict[object, BaseModel] = {}
    for row in rows:
        identity: object = tuple(getattr(row, name) for name in table.identity)
        if isinstance(row, RelationRow):  # a pair is the same either way round
            identity = frozenset((row.first, row.second))
        seen[identity] += 1
        keyed[identity, seen[identity]] = row
    return keyed


def _both_facts(old: Rulebook, before: BaseModel, new: Rulebook, after: BaseModel) -> list[dict[str, str]]:
    """Of an own rule's wording, only the sentences that differ."""
    facts = [_facts(old, before), _facts(new, after)]
    if isinstance(before, OwnRuleRow) and isinstance(after, OwnRuleRow):
        said = [list(describe(before, old)), list(describe(after, new))]
        for each, own, other in zip(facts, said, reversed(said), strict=True):
            differing = " ".join(sentence for sentence in own if sentence not in other)
            each["wording"] = f"“{differing}”" if differing else "without that"
    return facts


def _changes(before: Mapping[str, str], after: Mapping[str, str]) -> Iterator[str]:
    changed = [name for name in dict.fromkeys((*after, *before)) if before.get(name) != after.get(name)]
    # Whatever is edited counts as entered, which need not be said as well.
    for name in [name for name in changed if (name, after.get(name)) != ("trust", "entered")] or changed:
        now, was = ("are now", "they were") if name in PLURAL else ("is now", "it was")
        subject = "it" if name == "value" else name
        yield f"{subject} {now} {after.get(name, 'empty')} ({was} {before.get(name, 'empty')})"


def _facts(book: Rulebook, row: BaseModel, only: Sequence[str] | None = None) -> dict[str, str]:
    """A row's values in words, however deeply they are nested."""
    facts: dict[str, str] = {}
    if isinstance(row, OwnRuleRow):
        said = {"wording": f"“{' '.join(describe(row, book))}”"}
        return said if only is not None else {"name": row.name, "source": row.source, "trust": row.trust} | said
    for name in type(row).model_fields if only is None else only:
        value = getattr(row, f"{name}_label", getattr(row, name))
        if name not in UNSHOWN and not (isinstance(row, RelationRow) and name in ("first", "second")):
            value = _in_words(book, name, value) if value else value
            if only is not None and isinstance(value, dict):
                value = {inner: _in_one_breath(each) for inner, each in value.items()}
            facts.update(_flat("" if isinstance(value, dict | BaseModel) else CALLED.get(name, name), value))
    return facts


def _in_one_breath(setting: object) -> object:
    """A new rule's table of numbers reads as one phrase, where a changed one is told number by number."""
    if isinstance(setting, dict) and all(isinstance(each, Decimal | int) for each in setting.values()):
        return listed(f"{value} for {name}" for name, value in _flat("", setting))
    return setting


def _in_words(book: Rulebook, name: str, value: Any) -> object:
    if name in NAMING:
        return book.name(value) if isinstance(value, str) else [book.name(key) for key in value]
    if name == "settings":
        return _named(book, value)
    if name == "leaders":
        return [book.ranks[key][0].name if key in book.ranks else key for key in value]
    if name == "status":
        return Square(value, {}).name if isinstance(value, int) else value.replace("_", " ")
    if name == "money":
        return dollars(value)
    return spelled(value, book.units) if name == "forces" else value


def _named(book: Rulebook, setting: object) -> object:
    """A rule's settings, with names in the place of keys."""
    if isinstance(setting, dict):
        return {_named(book, key): _named(book, each) for key, each in setting.items()}
    if isinstance(setting, list):
        return [MEASURES[each].name if str(each) in MEASURES else _named(book, each) for each in setting]
    if not isinstance(setting, str):
        return setting
    if re.fullmatch(PATTERN, setting):
        return Month.parse(setting)
    if setting in book.ranks:
        return book.ranks[setting][0].name
    if setting in book.power or setting in book.minor:
        return book.name(setting)
    if setting in book.figure:
        return f"“{book.figure[setting].label}”"
    return "as its option says" if setting.startswith("$") else setting


def _flat(name: str, value: object) -> Iterator[tuple[str, str]]:
    name = name.replace("_", " ").strip()
    if isinstance(value, BaseModel | dict):
        for inner, each in dict(value).items():
            yield from _flat(f"{name} {inner}", each)
    elif isinstance(value, list | tuple) and any(isinstance(each, BaseModel | dict | list | tuple) for each in value):
        for number, each in enumerate(value, 1):
            yield from _flat(f"{name} {number}", each)
    elif isinstance(value, list | tuple):
        yield from [(name, listed(map(_written, value)))] if value else ()
    elif value not in (None, ""):
        yield name, _written(value)


def _written(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Decimal | int):
        return plain(value)
    return value.name if isinstance(value, Month) else str(value)
