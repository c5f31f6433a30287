"""The counters that one viewer sees, in a pile for each place. The page, the API and the downloads all draw on this."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from eia_campaign.rules.base.geography.looks import ids_by_look
from eia_campaign.rules.base.geography.positions import ONE_FACTOR_EACH, Onlooker, positions_seen
from eia_campaign.rules.base.geography.whereabouts import stance_of
from eia_campaign.rules.empires.places.place import Place
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.armies import PIECES, Piece, Stance
from eia_campaign.rules.empires.records.positions import CounterKind, Stack

Look = tuple[str, str, str | None, str, Stance]
"""All that tells two counters apart from across the table: place, power, minor, kind and stance."""


@dataclass(slots=True)
class Counter:
    id: str
    """The key of its piece or leader. If the viewer may not know the piece, it is made from the counter's look."""
    power: str
    kind: CounterKind | Literal["leader"]
    stance: Stance | None = None
    minor: str | None = None
    count: int = 1
    """One piece of depots or Cossacks is several counters."""
    piece: Piece | None = None
    """Set only if the viewer may know what the counter holds."""


@dataclass(frozen=True)
class Pile:
    """Everything that stands at one place, whatever its power."""

    key: str
    name: str
    place: Place | None
    """None if the map does not know where it is."""
    counters: list[Counter]


def piles_of(position: Position) -> dict[str, Pile]:
    """Answers the piles by their place's key. The position must have passed the view function."""
    known = _known_pieces(position)
    piles: dict[str, Pile] = {}
    for key, stack in positions_seen(position).items():
        site = key.partition("/")[2]
        if site not in piles:
            piles[site] = Pile(site, stack.place, position.places.find(stack.at), [])
        piles[site].counters.extend(_counters(site, stack, known))
    return piles


def _known_pieces(position: Position) -> dict[Look, dict[str, Piece]]:
    onlooker = Onlooker(position)
    known: dict[Look, dict[str, Piece]] = defaultdict(dict)
    for key, piece in position.state.rows(PIECES).items():
        if site := onlooker.site_of(piece):
            known[site.key, piece.power, piece.minor, piece.kind, stance_of(position.places, piece)][key] = piece
    return known


def _counters(site: str, stack: Stack, known: dict[Look, dict[str, Piece]]) -> Iterator[Counter]:
    for leader in stack.leaders:
        yield Counter(leader, stack.power, "leader")
    for alike in stack.counters:
        look = (stack.power, alike.kind, alike.stance, alike.minor)
        is_one_piece = alike.kind in ONE_FACTOR_EACH
        if pieces := known.get((site, stack.power, alike.minor, alike.kind, alike.stance)):
            for key, piece in pieces.items():
                yield Counter(key, *look, piece.size if is_one_piece else 1, piece)
            continue
        for id in ids_by_look(stack.power, site, alike):
            yield Counter(id, *look, alike.count if is_one_piece else 1)
