"""What one viewer saw happen on the board in one entry. An entry never changes, so it is read only once for him."""

from collections.abc import Iterator
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache
from django.db.models import QuerySet
from pydantic import JsonValue

from eia_campaign.engine.audiences import Viewer
from eia_campaign.engine.changes import Change
from eia_campaign.engine.entries import LogEntry
from eia_campaign.engine.facts import read_fact
from eia_campaign.ledger.history import AT_ONCE, REVERSED
from eia_campaign.ledger.models import Entry
from eia_campaign.ledger.reader import Reader
from eia_campaign.rules.base.combat.state import BATTLES
from eia_campaign.rules.base.geography.moves_seen import CountersMoved
from eia_campaign.rules.base.orders.enclosures import has_report
from eia_campaign.rules.base.orders.report import LeaderOrdered, StackOrdered
from eia_campaign.rules.base.sea.state import SEA_BATTLES
from eia_campaign.rules.base.sieges.cities import SIEGES
from eia_campaign.rules.empires.records.armies import PIECES, POSTS
from eia_campaign.rules.empires.records.positions import POSITIONS
from eia_campaign.rules.empires.records.setting_up import SETTING_UP
from eia_campaign.rules.empires.results import OUTCOMES


class Move(NamedTuple):
    power: str
    route: tuple[str, ...]
    """The names or ids of its places. A stack that was ordered to stay has only one."""
    told: str
    is_naval: bool


class Sighting(NamedTuple):
    seq: int
    period: int
    title: str
    power: str
    changes_the_board: bool
    moves: tuple[Move, ...]
    has_report: bool
    sets_up: frozenset[str]
    """The powers whose set-up it begins, alters or ends."""
    reverses: int
    """The number of the entry that it takes back, or 0."""


# The key holds the campaign, since a copy without secrets has the same hashes as its original.
_READ: LRUCache[tuple[int, str, Viewer], Sighting] = LRUCache(4096)
_using = Lock()


def sightings_of(reader: Reader, entries: QuerySet[Entry]) -> list[Sighting]:
    """Answers a sighting for each entry, in their order. It loads only those that this viewer has not seen."""
    keys = {seq: (reader.campaign.pk, hash, reader.viewer) for seq, hash in entries.values_list("seq", "hash")}
    with _using:
        found = {seq: _READ[key] for seq, key in keys.items() if key in _READ}
    unread = [seq for seq in keys if seq not in found]
    for start in range(0, len(unread), AT_ONCE):
        rows = reader.campaign.entries.filter(seq__in=unread[start : start + AT_ONCE])
        for entry in reader.seen(row.read() for row in rows):
            found[entry.seq] = _sighting(entry)
    with _using:
        _READ.update({keys[seq]: found[seq] for seq in unread})
    return [found[seq] for seq in keys]


def _sighting(entry: LogEntry) -> Sighting:
    is_a_move = entry.type != "reverse" and not entry.type.startswith("setup.")
    moves = tuple(_moves(entry)) if is_a_move else ()
    # Two corps that change places leave the stacks as they were.
    has_marched = any(len(set(move.route)) > 1 for move in moves)
    reversals = (int(change.key) for change in entry.changes if change.table == REVERSED.name and change.after)
    return Sighting(
        seq=entry.seq,
        period=entry.period,
        title=entry.title,
        power=entry.power,
        changes_the_board=has_marched or any(map(_shows, entry.changes)),
        moves=moves,
        has_report=has_report(entry),
        sets_up=frozenset(change.key for change in entry.changes if change.table == SETTING_UP.name),
        reverses=next(reversals, 0),
    )


def _shows(change: Change) -> bool:
    """Tells whether a change can be seen on the board."""
    if change.table == OUTCOMES.name:
        return True
    if change.op == "note":
        return False
    if change.table in (BATTLES.name, SEA_BATTLES.name):
        return change.before is None or change.after is None
    if change.table in (PIECES.name, POSTS.name):  # fleets may be in sight where other positions are not
        return _standing(change.before) != _standing(change.after)
    return change.table in (POSITIONS.name, SIEGES.name)


def _standing(stored: JsonValue) -> tuple[JsonValue, ...] | None:
    """Answers where and how a stored piece or leader stands, if it is on the board at all."""
    if not isinstance(stored, dict) or stored.get("typed") or stored.get("kind") == "reinforcements":
        return None
    return stored.get("power"), stored.get("place"), stored.get("stance")


def _moves(entry: LogEntry) -> Iterator[Move]:
    for change in entry.changes:
        match read_fact(change.fact) if change.fact else None:
            case StackOrdered() as march:
                yield Move(march.power, (march.start, *march.via, march.end), change.text, march.what == "fleet")
            case LeaderOrdered() as ride:
                route = (*_left_by(ride.leader, entry), ride.end)
                yield Move(ride.power, route, change.text, is_naval=False)
            case CountersMoved(stack=stack, origin=str(origin)) as moved if origin != stack.place:
                is_naval = any(each.kind == "fleet" for each in stack.counters)
                yield Move(stack.power, (moved.origin_at or origin, stack.at or stack.place), change.text, is_naval)


def _left_by(leader: str, entry: LogEntry) -> list[str]:
    """Lists the place where a leader stood before this entry, which the report of his ride does not name."""
    stacks = (POSITIONS.read(each.before) for each in entry.changes if each.table == POSITIONS.name and each.before)
    return [stack.at or stack.place for stack in stacks if leader in stack.leaders][:1]
