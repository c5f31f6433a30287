"""The board's past: the steps of a month, the position after each, and the arrows of the moves."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from django.db.models import Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from eia_campaign.engine.audiences import view
from eia_campaign.engine.refusals import NotFound
from eia_campaign.engine.state import State
from eia_campaign.ledger.history import REVERSED, state_after
from eia_campaign.ledger.models import Entry
from eia_campaign.ledger.reader import Reader
from eia_campaign.rules.base.geography.positions import UNCOUNTED, Onlooker
from eia_campaign.rules.empires.places.place import Place
from eia_campaign.rules.empires.places.resolver import SPOTS
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.positions import POSITIONS, POSITIONS_TOPIC, Stack
from eia_campaign.rules.empires.records.setting_up import SETTING_UP
from eia_campaign.web.board.sightings import Move, Sighting, sightings_of

MOST_SEARCHED = 400  # entries with moves, for the last turns. Seven powers make a few dozen in two months.


@dataclass(frozen=True)
class Step:
    seq: int
    title: str
    power: str


@dataclass(frozen=True)
class Arrow:
    power: str
    places: tuple[Place, ...]
    """The start, any stops and the end. There are at least two."""
    told: str
    seq: int
    has_report: bool


def steps_of(reader: Reader, period: int) -> list[Step]:
    """Lists a month's opening, and then each entry of it in which this viewer saw the board change."""
    opened, following = _bounds(reader, period)
    entries = _in_force(reader).filter(seq__gt=opened, seq__lt=following, period=period)
    reversals = reader.state.rows(REVERSED)
    steps = [Step(opened, f"{reader.game.period_name(period)} opens", "")]
    for seen in sightings_of(reader, entries.order_by("seq")):
        # A reversal that follows straight on its entry leaves the board as the step before showed it.
        changes_nothing = seen.reverses > steps[-1].seq
        if seen.changes_the_board and str(seen.seq) not in reversals and not changes_nothing:
            steps.append(Step(seen.seq, seen.title, seen.power))
    return steps


def period_of_step(reader: Reader, seq: int) -> int:
    """Answers the month that a step belongs to. It refuses an entry that is not one of this viewer's steps."""
    entries = _in_force(reader).filter(seq=seq)
    period = entries.values_list("period", flat=True).first()
    if period is None or all(step.seq != seq for step in steps_of(reader, period)):
        raise NotFound(f"Entry {seq} is not a step of the board.", field="after")
    return period


def position_after(reader: Reader, seq: int) -> Position:
    """Answers the viewer's position after a step. It replays part of a month, so it is only for looking back."""
    period_of_step(reader, seq)
    return rebuilt(reader, seq)


def opening_seq(reader: Reader, period: int) -> int:
    """Answers the number of the entry that opened a month, which is that month's first step."""
    return _bounds(reader, period)[0]


def rebuilt(reader: Reader, seq: int) -> Position:
    """Answers the viewer's position after any entry, with the spots that have been named since."""
    past = state_after(reader.campaign, seq).document
    spots = past.get(SPOTS.name, {}) | reader.state.table(SPOTS.name)
    whole = _position(reader, State(past | {SPOTS.name: spots}))
    stacks = {key: POSITIONS.write(stack) for key, stack in _stacks_in(whole).items()}
    return _position(reader, view(State(whole.state.document | {POSITIONS.name: stacks}), reader.viewer))


def arrows_of(reader: Reader, position: Position, seq: int) -> list[Arrow]:
    """Lists the moves of one entry. The position is the one after it."""
    if str(seq) in reader.state.table(REVERSED.name):
        return []
    setting_up = position.state.table(SETTING_UP.name)
    sightings = sightings_of(reader, _in_force(reader).filter(seq=seq))
    moves = [(seen, move) for seen in sightings for move in seen.moves if move.power not in setting_up]
    return list(_arrows(position, moves))


def last_arrows(reader: Reader, position: Position) -> list[Arrow]:
    """Lists each power's latest month of moves on land, and at sea, within this month and the last. Oldest first."""
    reversals = reader.state.table(REVERSED.name)
    setting_up = set(position.state.table(SETTING_UP.name))
    latest: dict[tuple[str, bool], int] = {}
    moves = []
    for seen in sightings_of(reader, _recent_moves(reader)):
        if str(seen.seq) in reversals:
            continue
        setting_up.update(seen.sets_up)  # what such a power moved before this entry was part of its set-up
        for move in reversed(seen.moves):
            if move.power in setting_up:
                continue
            if latest.setdefault((move.power, move.is_naval), seen.period) == seen.period:
                moves.append((seen, move))
    return list(_arrows(position, reversed(moves)))


def _in_force(reader: Reader) -> QuerySet[Entry]:
    """Answers the entries on the head's ancestry. A rewind only returns to one of them, so it is left out."""
    entries = Entry.objects.filter(campaign=reader.campaign, seq__lte=reader.campaign.seq, struck=False, lasting=False)
    return entries.exclude(type="rewind")


def _bounds(reader: Reader, period: int) -> tuple[int, int]:
    """Answers the numbers of the entries that opened a month and the next, between which its own lie."""
    openings = reader.campaign.snapshots.filter(period__in=(period, period + 1), entry__struck=False)
    opened = dict(openings.order_by("-entry__seq").values_list("period", "entry__seq"))
    if period not in opened:
        raise NotFound(f"This campaign has no record of {reader.game.period_name(period)}.", field="month")
    return opened[period], opened.get(period + 1, reader.campaign.seq + 1)


def _recent_moves(reader: Reader) -> QuerySet[Entry]:
    """Finds the latest entries that may hold moves, newest first. The search starts where last month opened."""
    campaign = reader.campaign
    months = (campaign.period - 1, campaign.period)
    openings = campaign.snapshots.filter(period__in=months, entry__struck=False).order_by("entry__seq")
    entries = _in_force(reader).filter(seq__gte=Coalesce(Subquery(openings.values("entry__seq")[:1]), 0))
    wanted = Q(tags__contains=f":{POSITIONS_TOPIC}:") | Q(type__startswith="setup.")
    return entries.filter(wanted, period__in=months).order_by("-seq")[:MOST_SEARCHED]


def _arrows(position: Position, moves: Iterable[tuple[Sighting, Move]]) -> Iterator[Arrow]:
    """Draws each move through those of its places that the map has. A town and its area are one point of it."""
    find = position.places.find
    for seen, move in moves:
        places: list[Place] = []
        for place in filter(None, map(find, move.route)):
            if places and (places[-1].lon, places[-1].lat) == (place.lon, place.lat):
                places.pop()
            places.append(place)
        if len(places) > 1:
            yield Arrow(move.power, tuple(places), move.told, seen.seq, seen.has_report)


def _position(reader: Reader, state: State) -> Position:
    position = reader.game.position(state)
    if not isinstance(position, Position):
        raise NotFound("That is only for campaigns of Empires in Arms.")
    return position


def _stacks_in(past: Position) -> dict[str, Stack]:
    """Answers a past position's stacks. One whose place has been put on the map since then now stands there."""
    onlooker = Onlooker(past)
    stored = past.state.rows(POSITIONS)
    if not stored:  # the entry is older than that table
        return onlooker.stacks(past.power_names.keys())
    stacks = {key: stack for key, stack in stored.items() if stack.at or not past.places.find(stack.place)}
    for key, stack in stored.items():
        if key not in stacks and (site := onlooker.site(stack.place)):
            new_key = f"{stack.power}/{site.key}"
            there = stacks.get(new_key) or Stack(power=stack.power, place=site.name, at=site.id)
            stacks[new_key] = _joined(there, stack)
    return stacks


def _joined(stack: Stack, other: Stack) -> Stack:
    alike = {(each.minor, each.kind, each.stance): each for each in stack.counters}
    for each in other.counters:
        look = (each.minor, each.kind, each.stance)
        count = alike[look].count if look in alike and each.kind not in UNCOUNTED else 0
        alike[look] = each.model_copy(update={"count": count + each.count})
    return stack.model_copy(update={"counters": tuple(alike.values()), "leaders": (*stack.leaders, *other.leaders)})
