"""Tells where the counters went in an entry, whichever rule moved them, without a strength or an identity."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import TypeVar

from pydantic import JsonValue

from eia_campaign.engine.facts import Fact
from eia_campaign.engine.state import Table
from eia_campaign.engine.turn import Why
from eia_campaign.engine.words import listed
from eia_campaign.rules.base.geography.positions import STANCE_WORDS, Onlooker, Site, counters_told, stack_told
from eia_campaign.rules.base.geography.whereabouts import stance_of
from eia_campaign.rules.empires.facts import Names
from eia_campaign.rules.empires.records.armies import PIECES, POSTS, Piece
from eia_campaign.rules.empires.records.positions import COUNTERS_MOVED, POSITIONS_TOPIC, Stack, is_order
from eia_campaign.rules.empires.turn import Turn

T = TypeVar("T")


class CountersMoved(Fact):
    kind = COUNTERS_MOVED

    stack: Stack
    """What moved, and where it now stands."""
    origin: str | None = None
    """Left out for what has come onto the board."""
    origin_at: str | None = None

    def told(self, names: Names) -> str:
        stack = self.stack
        power = names.name(stack.power)
        if self.origin is None:
            return f"{power}, placed at {stack.place}: {stack_told(stack, names)}."
        if self.origin != stack.place:
            return f"{power}, from {self.origin} to {stack.place}: {stack_told(stack, names)}."
        stances = (f"{counters_told(each, names)} now {STANCE_WORDS[each.stance]}" for each in stack.counters)
        return f"{power}, at {stack.place}: {listed(stances)}."


@dataclass
class Party:
    """What went from one place to another."""

    pieces: list[Piece] = field(default_factory=list)
    leaders: list[str] = field(default_factory=list)


def tell_moves(turn: Turn) -> None:
    """Notes each move of the entry in hand. An order has a report of its own, and a rewind moves nothing."""
    pieces = _changed(turn, PIECES)
    posts = _changed(turn, POSTS)
    opens_or_rewinds = turn.seq == 1 or turn.draft.parent is not None
    if not (pieces or posts) or opens_or_rewinds:
        return
    onlooker = Onlooker(turn)
    parties: dict[tuple[str, Site | None, Site], Party] = defaultdict(Party)
    for old, piece in pieces.values():
        goal = onlooker.site_of(piece)
        if not (old and goal):
            continue
        origin = onlooker.site_of(old)
        if origin != goal or stance_of(onlooker.places, old) != stance_of(onlooker.places, piece):
            parties[piece.power, origin, goal].pieces.append(piece)
    for leader, (old_post, post) in sorted(posts.items()):
        goal = onlooker.site(post.place)
        origin = onlooker.site(old_post.place) if old_post else None
        if goal and origin != goal:
            parties[post.power, origin, goal].leaders.append(leader)
    reported = {change.powers for change in turn.draft.changes if is_order(change)}
    moves = [_move(onlooker, party, *route) for route, party in parties.items()]
    moves = [move for move in moves if (move.stack.power,) not in reported]
    for move in sorted(moves, key=lambda move: move.told(turn)):  # the order of the pieces would tell which is which
        turn.note(Why(move.told(turn), fact=move), topic=POSITIONS_TOPIC, powers=(move.stack.power,))


def _move(onlooker: Onlooker, party: Party, power: str, origin: Site | None, goal: Site) -> CountersMoved:
    counters = onlooker.counters(party.pieces)
    stack = Stack(power=power, place=goal.name, at=goal.id, counters=counters, leaders=tuple(party.leaders))
    if not origin:
        return CountersMoved(stack=stack)
    return CountersMoved(stack=stack, origin=origin.name, origin_at=origin.id)


def _changed(turn: Turn, table: Table[T]) -> dict[str, tuple[T | None, T]]:
    """Answers the rows that the entry in hand has changed and left standing, each as it was and as it is."""
    first: dict[str, JsonValue] = {}
    for change in turn.draft.changes:
        if change.table == table.name and change.op != "note":
            first.setdefault(change.key, change.before)
    changed = {}
    for key, before in first.items():
        if now := turn.state.get(table, key):
            changed[key] = (table.read(before) if before else None, now)
    return changed
