"""Guides to the forms that query a move, answer a query, and let the game master move anything."""

from collections.abc import Iterable, Iterator, Mapping

from eia_campaign.engine.commands import Choice
from eia_campaign.engine.refusals import NotFound
from eia_campaign.ledger.commands.querying import QueryMove
from eia_campaign.ledger.reader import Reader
from eia_campaign.rules.base.geography.looks import ids_by_look
from eia_campaign.rules.base.geography.moving_anything import MoveAnything
from eia_campaign.rules.base.geography.positions import (
    ONE_FACTOR_EACH,
    STANCE_WORDS,
    Onlooker,
    Site,
    counters_told,
    positions_seen,
)
from eia_campaign.rules.base.orders.enclosures import is_enclosure
from eia_campaign.rules.base.orders.queries import DismissQuery, WithdrawQuery
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.armies import sheet_of
from eia_campaign.rules.empires.records.positions import Stack, tells_of_moves
from eia_campaign.rules.empires.records.queries import QUERIES
from eia_campaign.web.actions.guide import Guide, guides

LONGEST_NUMBER = 9  # digits


@guides(QueryMove)
@guides(DismissQuery)
@guides(WithdrawQuery)
class QueryGuide(Guide):
    def explain_from_log(self, reader: Reader, given: Mapping[str, str]) -> Iterator[str]:
        seq = given.get("entry", "")
        if not seq.isdecimal() or len(seq) > LONGEST_NUMBER:
            return
        try:
            entry = reader.entry(int(seq))
        except NotFound:
            return
        yield f"Entry {entry.seq}: {entry.title}."
        yield from (line.text for line in entry.lines if tells_of_moves(line) and not is_enclosure(line))
        if query := reader.state.get(QUERIES, seq):
            yield f"{reader.game.power_names[query.power]} queries it: {query.reason}"


@guides(MoveAnything)
class MoveAnythingGuide(Guide):
    def explain(self, position: Position, given: Mapping[str, str]) -> Iterator[str]:
        if site := Onlooker(position).site(given.get("from", "")):
            yield f"From {site.name}."

    def narrow(self, position: Position, given: Mapping[str, str]) -> Mapping[str, Iterable[Choice] | None]:
        site = Onlooker(position).site(given.get("from", ""))
        stack = positions_seen(position).get(f"{given.get('power')}/{site.key}") if site else None
        if not (site and stack):
            return {"pieces": None, "leaders": None}
        leaders = [Choice(key, position.name(key)) for key in stack.leaders]
        return {"pieces": list(_counters(position, site, stack)) or None, "leaders": leaders or None}


def _counters(position: Position, site: Site, stack: Stack) -> Iterator[Choice]:
    """Offers the pieces that the viewer knows, and the other counters by their look."""
    onlooker = Onlooker(position)
    known = set()
    for key, piece in sheet_of(position.state, stack.power).items():
        if (at := onlooker.site_of(piece)) and at.key == site.key:
            known.add(piece.kind)
            yield Choice(key, piece.told)
    for alike in stack.counters:
        if alike.kind not in known:
            each = alike if alike.kind in ONE_FACTOR_EACH else alike.model_copy(update={"count": 1})
            label = f"{counters_told(each, position)}, {STANCE_WORDS[alike.stance]}"
            yield from (Choice(id, label) for id in ids_by_look(stack.power, site.key, alike))
