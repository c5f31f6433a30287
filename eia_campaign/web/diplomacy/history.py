"""What has passed between two powers, newest first. It is found by facts and tables, and never by words."""

from django.db.models import Q
from pydantic import BaseModel, Field

from eia_campaign.engine.changes import Change
from eia_campaign.engine.entries import LogEntry
from eia_campaign.engine.month import Month
from eia_campaign.engine.state import TABLES
from eia_campaign.ledger.reader import Reader
from eia_campaign.ledger.tags import tagged
from eia_campaign.rules.base.economy.gifts import Give
from eia_campaign.rules.base.peace.reparations import PayDebt
from eia_campaign.rules.empires.facts import news_in
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.results import OUTCOMES
from eia_campaign.rules.empires.tables import MINORS, MONEY

PAGE = 12
MOST_READ = 120  # entries for one page, so that a page of an old campaign is as quick as any
PAYMENTS = (Give.type_name(), PayDebt.type_name())
TAKING_BACK = ("rewind", "reverse")


class Episode(BaseModel):
    seq: int = Field(description="The entry of the log.")
    month: Month
    headline: str
    lines: list[str]


class History(BaseModel):
    episodes: list[Episode]
    before: int | None = Field(description="Send this as `before` for the next, older page. Null if there is none.")


def history(reader: Reader, position: Position, power: str, other: str, before: int | None = None) -> History:
    episodes: list[Episode] = []
    entries = reader.matching(_candidates(reader, power, other), before=before, most=MOST_READ + 1)
    for read, entry in enumerate(entries):
        episode = None if entry.struck else _episode(entry, position, {power, other})
        if read == MOST_READ or (episode and len(episodes) == PAGE):
            return History(episodes=episodes, before=entry.seq + 1)
        if episode:
            episodes.append(episode)
    return History(episodes=episodes, before=None)


def _candidates(reader: Reader, power: str, other: str) -> Q:
    """Makes the filter for the entries that may concern the two. The lines of a payment or a call name only one."""
    viewer = reader.viewer
    names_both = tagged("power", power, viewer) & tagged("power", other, viewer)
    weighs = tagged("kind", "diplomacy", viewer) | tagged("about", OUTCOMES.name, viewer) | Q(kind="minors")
    by_either = Q(power__in=(power, other)) & (Q(kind="diplomacy") | Q(type__in=PAYMENTS))
    return ((names_both & weighs) | by_either) & Q(struck=False) & ~Q(type__in=TAKING_BACK)


def _episode(entry: LogEntry, position: Position, both: set[str]) -> Episode | None:
    told = [news.told(position) for news in news_in(entry) if both <= set(news.powers)]
    lines = list(dict.fromkeys(line.text for line in entry.lines if _is_between(line, both)))
    if not told and _title_tells(entry, both):
        told = [entry.title]
    if not (told or lines):
        return None
    headline = ". ".join(told) or lines[0].removesuffix(".")
    lines = [line for line in lines if line.removesuffix(".") not in (headline, *told)]
    return Episode(seq=entry.seq, month=Month(entry.period), headline=headline, lines=lines)


def _is_between(line: Change, both: set[str]) -> bool:
    if line.table == MONEY.name:
        return {line.key, line.counterpart} == both
    table = TABLES.get(line.table)
    return bool(table and table.kind == "diplomacy" and both <= set(line.powers))


def _title_tells(entry: LogEntry, both: set[str]) -> bool:
    """Says whether the entry ends a fight in which both took part, or passes a minor from one to the other."""
    if any(change.table == OUTCOMES.name for change in entry.changes):
        return both <= {power for line in entry.lines for power in line.powers}
    changed = (change for change in entry.changes if change.table == MINORS.name and change.before and change.after)
    holders = ({MINORS.read(change.before).controller, MINORS.read(change.after).controller} for change in changed)
    return entry.kind == "minors" and any(each == both for each in holders)
