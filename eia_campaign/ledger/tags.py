"""Words stored with an entry for the log's filters. Each carries its audience, so a filter finds no secret."""

from django.db.models import Q

from eia_campaign.engine.audiences import Viewer
from eia_campaign.engine.changes import GAME_MASTER_ONLY, PRIVATE, PUBLIC
from eia_campaign.engine.entries import LogEntry
from eia_campaign.engine.state import TABLES


def tags_of(entry: LogEntry) -> str:
    found = {("kind", entry.kind, PUBLIC, "")}
    if entry.power:
        found.add(("power", entry.power, PUBLIC, ""))
    if entry.rolls:
        found.add(("kind", "dice", PUBLIC, ""))
    if entry.override:
        found.add(("kind", "correction", PUBLIC, ""))
    for change in entry.changes if entry.type not in ("open", "rewind") else ():
        if change.table in TABLES and TABLES[change.table].indexed:
            owners = ("",) if change.topic == PUBLIC else change.powers
            subjects = (change.table, f"{change.table}/{change.key}")
            found |= {("about", subject, change.topic, owner) for subject in subjects for owner in owners}
    for change in entry.lines:
        about = [("power", power) for power in change.powers]
        if table := TABLES.get(change.table):
            about += [("kind", table.kind)] if table.kind else []
            about += [("total", change.table)] if change.amount is not None else []
        owners = ("",) if change.topic == PUBLIC else change.powers or ("",)
        found |= {(*subject, change.topic, owner) for subject in about for owner in owners}
    return f" {' '.join(sorted(':'.join(tag) for tag in found))} "


def tagged(name: str, value: str, viewer: Viewer) -> Q:
    """The entries in which this viewer sees something with that tag."""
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
