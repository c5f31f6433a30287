"""The battles of one month, from the log."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from eia_campaign.engine.entries import LogEntry
from eia_campaign.engine.facts import read_fact
from eia_campaign.ledger.reader import Reader
from eia_campaign.rules.base.combat.state import BATTLES
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.results import OUTCOMES, BattleEnded

# The titles of entries from before `BattleEnded`, which hold a battle's place nowhere else.
OLD_TITLES = (
    re.compile(r".+? (?:beats .+?|fight to a draw) at (?P<place>.+)"),
    re.compile(r".+? storms (?P<place>.+)"),
    re.compile(r"(?P<place>.+?) (?:throws back|yields to|surrenders to) .+"),
)


class Fight(NamedTuple):
    key: str
    place: str
    told: str


def fought_in(reader: Reader, period: int, *, months: int = 1, until: int | None = None) -> Iterator[Fight]:
    """Lists the battles and assaults that ended in a month or a few, oldest first. `until` is the last entry read."""
    # The numbers of the entries round the month keep the search as short in an old campaign as in a young one.
    openings = reader.campaign.snapshots.filter(period__in=(period, period + months), entry__struck=False)
    opened = dict(openings.values_list("period", "entry__seq"))
    entries = reader.campaign.entries.filter(
        seq__range=(opened.get(period, 0), until or opened.get(period + months, reader.campaign.seq)),
        period__range=(period, period + months - 1),
        struck=False,
        tags__contains=f" about:{OUTCOMES.name}:",
    )
    for entry in reader.seen(row.read() for row in entries.order_by("seq")):
        for change in entry.changes:
            if change.table == OUTCOMES.name and not entry.struck:
                yield Fight(change.key, _place(entry, change.key), entry.title)


def being_fought(position: Position) -> Iterator[Fight]:
    for key, battle in position.state.rows(BATTLES).items():
        yield Fight(key, battle.place, f"A battle is being fought at {battle.place}")


def _place(entry: LogEntry, key: str) -> str:
    for change in entry.changes:
        fact = read_fact(change.fact) if change.key == key else None
        if isinstance(fact, BattleEnded):
            return fact.place
        if change.table == BATTLES.name and change.key == key:
            return BATTLES.read(change.before or change.after).place
    matches = (title.fullmatch(entry.title) for title in OLD_TITLES)
    return next((match["place"] for match in matches if match), "")
