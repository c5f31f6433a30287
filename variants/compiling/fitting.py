"""Fits merged layers to the powers in play: what belongs to the absent goes, and what newcomers lack is supplied.

A row that names something which no layer ever defined is a mistake. It stays, for the checker to find."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from pydantic import JsonValue

from eia_campaign.rules.empires.figures import Figure
from eia_campaign.rules.empires.rulebook import Rulebook, RuleRow

SUBJECTS = ("power", "against", "sultan", "leader", "rival")  # settings that say whom a rule is about
OF_MINORS = ("minors", "capitals")  # settings that list minors
BLANK = re.compile(r"\{(power|minor|unit|troop)\}")  # in the key of a figure that is a pattern for many


@dataclass(frozen=True)
class Absent:
    powers: Mapping[str, str]
    """Names by key."""
    minors: frozenset[str]
    leaders: frozenset[str]

    def is_subject_of(self, row: RuleRow) -> bool:
        named = (row.settings.get(setting) for setting in SUBJECTS)
        return any(isinstance(key, str) and (key in self.powers or key in self.leaders) for key in named)

    def left_of(self, row: RuleRow) -> RuleRow:
        """Without the parts of its settings that are about them. A list of powers keeps its places."""
        settings = {name: self._pruned(value, name) for name, value in row.settings.items()}
        return row.model_copy(update={"settings": settings})

    def _pruned(self, value: JsonValue, setting: str) -> JsonValue:
        minors = self.minors if setting in OF_MINORS else ()
        if isinstance(value, dict):
            gone = {*self.powers, *minors}
            return {key: self._pruned(each, key) for key, each in value.items() if key not in gone}
        if isinstance(value, list):
            return [each for each in value if not (self._concerns(each) or (isinstance(each, str) and each in minors))]
        return value

    def _concerns(self, item: JsonValue) -> bool:
        if isinstance(item, dict):
            return any(isinstance(each, str) and each in self.powers for each in item.values())
        return isinstance(item, str) and any(f" {name} " in f"{item} " for name in self.powers.values())


def fitted(book: Rulebook, absent: Absent) -> Rulebook:
    nobodys = {*absent.powers, *absent.minors} - {*book.power, *book.minor}
    neutral = {"status": "neutral", "controller": ""}
    minors = [
        row.model_copy(update=neutral) if row.controller in absent.powers else row
        for row in book.minors
        if row.key not in book.power
    ]
    values = [
        row.model_copy(update={"powers": powers})
        for row in book.values
        if (powers := tuple(power for power in row.powers if power not in absent.powers)) or not row.powers
    ]
    names = {
        "power": {key: row.name for key, row in book.power.items()},
        "minor": {row.key: row.name for row in minors},
        "unit": {row.key: row.name[:1].upper() + row.name[1:] for row in book.units},
        "troop": {row.key: row.name[:1].upper() + row.name[1:] for row in book.units if not row.naval},
    }
    countries = names["minor"] | names["power"]
    listed = [
        row.model_copy(update={"label": label_of(row.key, row.label, countries)})
        for row in book.figures
        if not BLANK.search(row.key) and nobodys.isdisjoint(row.key.split("."))
    ]
    keys = {row.key for row in listed}
    tables = {
        "relations": [row for row in book.relations if absent.powers.keys().isdisjoint((row.first, row.second))],
        "leaders": [row for row in book.leaders if row.power not in absent.powers],
        "corps": [row for row in book.corps if row.owner not in nobodys],
        "minors": minors,
        "hulks": [row for row in book.hulks if row.minor not in absent.minors],
        "setup": [row for row in book.setup if row.power not in absent.powers and row.minor not in absent.minors],
        "values": values,
        "figures": [*listed, *(row for row in _from_patterns(book, names) if row.key not in keys)],
        "provinces": [row for row in book.provinces if row.owner not in nobodys],
        "rules": [absent.left_of(row) for row in book.rules],
    }
    return Rulebook.model_validate({name: tables.get(name, getattr(book, name)) for name in Rulebook.model_fields})


def label_of(key: str, label: str, countries: Mapping[str, str]) -> str:
    """A figure about one country is headed with its name, which a later layer may have changed."""
    named, (_, colon, rest) = countries.keys() & key.split("."), label.partition(": ")
    return f"{countries[named.pop()]}: {rest}" if colon and len(named) == 1 else label


def _from_patterns(book: Rulebook, names: Mapping[str, Mapping[str, str]]) -> Iterator[Figure]:
    for pattern in book.figures:
        if blank := BLANK.search(pattern.key):
            for key, name in names[blank[1]].items():
                own = {"key": pattern.key.replace(blank[0], key), "label": pattern.label.replace(blank[0], name)}
                yield pattern.model_copy(update=own)
