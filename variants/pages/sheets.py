"""A rulebook's tables, arranged for reading."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from eia_campaign.engine.words import listed
from eia_campaign.rules.base.calendar.dated_values import span
from eia_campaign.rules.base.custom.rules import describe
from eia_campaign.rules.empires.figures import Figure, by_source
from eia_campaign.rules.empires.in_force import MEASURES
from eia_campaign.rules.empires.rulebook import (
    CorpsRow,
    HulkRow,
    LeaderRow,
    MinorRow,
    OwnRuleRow,
    PowerRow,
    Rulebook,
    SetupRow,
    StartRow,
    ValueRow,
)
from eia_campaign.rules.empires.track import Square
from variants.pages.timeline import Axis


@dataclass(frozen=True)
class Bar:
    row: LeaderRow
    dates: str
    left: float
    width: float


@dataclass(frozen=True)
class Rosters:
    axis: Axis
    powers: list[tuple[PowerRow, list[Bar]]]


def _bar(rulebook: Rulebook, axis: Axis, row: LeaderRow) -> Bar:
    dates = "By promotion" if row.rank > 1 else f"From {row.arrival.short_name if row.arrival else 'the start'}"
    if row.elimination:
        how = f" (to {rulebook.name(row.transfer_to)})" if row.transfer_to else " (special rule)" if row.special else ""
        dates += f" to {row.elimination.short_name}{how}"
    left = axis.at(row.arrival or axis.first)
    return Bar(row, dates, left, round(axis.at(row.elimination or axis.last + 1) - left, 2))


def rosters(rulebook: Rulebook) -> Rosters:
    axis = Axis(rulebook.start, max(rulebook.start, rulebook.end))
    return Rosters(
        axis,
        [
            (power, [_bar(rulebook, axis, row) for row in rulebook.leaders if row.power == key])
            for key, power in rulebook.power.items()
        ],
    )


def careers(rulebook: Rulebook, rows: Sequence[LeaderRow]) -> list[tuple[PowerRow, list[Bar]]]:
    """The rosters, cut down to these rows."""
    found = [(power, [bar for bar in bars if bar.row in rows]) for power, bars in rosters(rulebook).powers]
    return [(power, bars) for power, bars in found if bars]


def corps(rulebook: Rulebook, rows: Sequence[CorpsRow] | None = None) -> dict[str, list[CorpsRow]]:
    owners: dict[str, list[CorpsRow]] = {}
    for row in _not_replaced(rulebook.corps if rows is None else rows):
        owners.setdefault(rulebook.name(row.owner), []).append(row)
    return {owner: sorted(rows, key=lambda row: row.last is None) for owner, rows in owners.items()}


def _not_replaced(rows: Sequence[CorpsRow]) -> Iterator[CorpsRow]:
    """Each row, cut down to the counters that no later row gives for the same dates."""
    latest = {(row.owner, row.kind, row.first, row.last, numeral): row for row in rows for numeral in row.counters}
    for row in rows:
        stands = {each: latest[row.owner, row.kind, row.first, row.last, each] is row for each in row.counters}
        for first, *others in (list(run) for kept, run in groupby(row.counters, stands.get) if kept):
            yield row.model_copy(update={"numbers": f"{first}-{others[-1]}" if others else first})


def minors(rulebook: Rulebook) -> list[MinorRow]:
    return [row for row in rulebook.minor.values() if row.exists]


def hulks(rulebook: Rulebook) -> list[tuple[str, HulkRow]]:
    return [(rulebook.name(row.minor), row) for row in rulebook.hulks]


@dataclass(frozen=True)
class Setup:
    power: PowerRow
    start: StartRow
    square: Square
    relations: list[str]
    lines: list[tuple[SetupRow, str, list[str]]]
    """Each with the free state whose forces they are, if any, and the leaders' names."""


def setup(rulebook: Rulebook) -> list[Setup]:
    def relations(power: str) -> list[str]:
        return [
            f"{'At war with' if row.kind == 'war' else 'Allied with'} {rulebook.name(other)}."
            for row in rulebook.relations
            for own, other in ((row.first, row.second), (row.second, row.first))
            if own == power
        ]

    def names(row: SetupRow) -> list[str]:
        return [rulebook.ranks[key][0].name if key in rulebook.ranks else key for key in row.leaders]

    return [
        Setup(
            rulebook.power[start.power],
            start,
            Square(start.status, rulebook.figure),
            relations(start.power),
            [(row, rulebook.name(row.minor), names(row)) for row in rulebook.setup if row.power == start.power],
        )
        for start in rulebook.starts
        if start.power in rulebook.power
    ]


def starts(rulebook: Rulebook, rows: Sequence[StartRow]) -> list[Setup]:
    return [each for each in setup(rulebook) if each.start in rows]


def placings(rulebook: Rulebook, rows: Sequence[SetupRow]) -> list[Setup]:
    """The set-up, cut down to these lines."""
    found = [replace(each, lines=[line for line in each.lines if line[0] in rows]) for each in setup(rulebook)]
    return [each for each in found if each.lines]


def own_rules(rulebook: Rulebook, rows: Sequence[OwnRuleRow]) -> list[tuple[OwnRuleRow, Sequence[str]]]:
    return [(row, describe(row, rulebook)) for row in rows]


def dated_tables(
    rulebook: Rulebook, rows: Sequence[ValueRow] | None = None
) -> dict[tuple[str, str], list[tuple[str, str]]]:
    """By title and source."""
    tables: dict[tuple[str, str], list[tuple[str, str]]] = {}
    for row in rulebook.values if rows is None else rows:
        gauge = MEASURES[row.measure]
        whose = f": {listed(map(rulebook.name, row.powers))}" if row.powers else ""
        tables.setdefault((f"{gauge.name}{whose}", row.source), []).append((span(row), gauge.written(row.value)))
    return tables


def figures(rulebook: Rulebook) -> dict[str, list[Figure]]:
    return by_source(rulebook.figure.values())
