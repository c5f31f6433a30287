from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeVar

from eia_campaign.rules.empires.figures import Sourced
from eia_campaign.rules.empires.rulebook import Rulebook

R = TypeVar("R", bound=Sourced)

TITLES = {
    "about": "Name and dates",
    "powers": "Powers",
    "starts": "The start",
    "relations": "Wars and alliances at the start",
    "leaders": "Leaders",
    "corps": "Corps",
    "units": "Unit types",
    "minors": "Minors",
    "provinces": "Provinces",
    "hulks": "Hulks",
    "setup": "Set-up",
    "values": "Dated values",
    "figures": "Prices and charts",
    "terms": "Peace terms",
    "rules": "Rules",
    "own_rules": "Rules of our own",
    "options": "Options",
    "reference": "Rules reference",
}


@dataclass(frozen=True)
class Finding:
    level: Literal["wrong", "odd"]
    table: str
    """Where to mend it: a key of TITLES."""
    text: str

    @property
    def where(self) -> str:
        return TITLES[self.table]


def wrong(table: str, text: str) -> Finding:
    return Finding("wrong", table, text)


def odd(table: str, text: str) -> Finding:
    return Finding("odd", table, text)


@dataclass(frozen=True)
class Case:
    """The rules under one choice of options."""

    book: Rulebook
    inherited: Mapping[type[Sourced], Sequence[Sourced]]
    """The base game's rows. They may name countries and leaders that a variant does without."""
    optional_rules: frozenset[str]
    """The ids of the rules that some option brings."""

    def own(self, rows: Iterable[R]) -> list[R]:
        return [row for row in rows if row not in self._by_source.get((type(row), row.source), ())]

    @cached_property
    def _by_source(self) -> dict[tuple[type[Sourced], str], list[Sourced]]:
        found: dict[tuple[type[Sourced], str], list[Sourced]] = {}
        for kind, rows in self.inherited.items():
            for row in rows:
                found.setdefault((kind, row.source), []).append(row)
        return found

    def is_country(self, key: str) -> bool:
        return key in self.book.power or key in self.book.minor

    def no_power(self, key: str) -> str:
        """The end of a sentence about a power that is not in play."""
        known = next((row for row in self.book.powers if row.key == key), None)
        return f"{known.name}, which has no start and so is not in play" if known else f"“{key}”, which is not a power"
