"""Words stored with an entry for the log's filters. Each carries its audience, so a filter finds no secret."""

from collections.abc import Iterator
from typing import NamedTuple

from django.db.models import Q

from eia_campaign.engine.audiences import Viewer
from eia_campaign.engine.changes import GAME_MASTER_ONLY, PRIVATE, PUBLIC, Change
from eia_campaign.engine.entries import LogEntry
from eia_campaign.engine.state import TABLES


class Tag(NamedTuple):
    """One word, which is stored as name:value:topic:owner."""

    name: str
    value: str
    topic: str = PUBLIC
    owner: str = ""


def tags_of(entry: LogEntry) -> str:
    """Writes an entry's tags as one text, with a space on both sides of each."""
    found = set(_heading_tags(entry))
    if entry.type not in ("open", "rewind"):
        for change in entry.changes:
            found.update(_index_tags(change))
    for line in entry.lines:
        found.update(_line_tags(line))
    words = sorted(":".join(tag) for tag in found)
    return f" {' '.join(words)} "


def _heading_tags(entry: LogEntry) -> Iterator[Tag]:
    if entry.is_private:
        for line in entry.lines:
            yield from (Tag("kind", entry.kind, line.topic, owner) for owner in _owners(line))
        return
    yield Tag("kind", entry.kind)
    if entry.power:
        yield Tag("power", entry.power)
    if entry.rolls:
        yield Tag("kind", "dice")
    if entry.override:
        yield Tag("kind", "correction")


def _index_tags(change: Change) -> Iterator[Tag]:
    """Tags a change to an indexed table with the table and the key, for `Reader.about`."""
    table = TABLES.get(change.table)
    if not (table and table.indexed):
        return
    owners = ("",) if change.topic == PUBLIC else change.powers
    for owner in owners:
        yield Tag("about", change.table, change.topic, owner)
        yield Tag("about", f"{change.table}/{change.key}", change.topic, owner)


def _owners(line: Change) -> tuple[str, ...]:
    return line.powers if line.powers and line.topic != PUBLIC else ("",)


def _line_tags(line: Change) -> Iterator[Tag]:
    """Tags a line of the log with its powers, its table's kind, and any running total that it moves."""
    table = TABLES.get(line.table)
    for owner in _owners(line):
        for power in line.powers:
            yield Tag("power", power, line.topic, owner)
        if table and table.kind:
            yield Tag("kind", table.kind, line.topic, owner)
        if table and line.amount is not None:
            yield Tag("total", line.table, line.topic, owner)


def tagged(name: str, value: str, viewer: Viewer) -> Q:
    """Makes the filter for the entries in which this viewer sees something with that tag."""
    topics = {topic for table in TABLES.values() for topic in table.topics}
    wanted = Q()
    for topic in sorted(topics | {PUBLIC, PRIVATE, GAME_MASTER_ONLY}):
        tag = f" {name}:{value}:{topic}:"
        if viewer.sees(topic):
            wanted |= Q(tags__contains=tag)
        else:
            for power in viewer.powers:
                if viewer.sees(topic, (power,)):
                    wanted |= Q(tags__contains=f"{tag}{power} ")
    return wanted
