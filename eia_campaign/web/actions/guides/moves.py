"""Guides to the forms that query a move, answer a query, and let the game master move anything."""

from collections.abc import Iterable, Iterator, Mapping

from eia_campaign.engine.commands import Choice
from eia_campaign.engine.refusals import NotFound
from eia_campaign.ledger.commands.querying import QueryMove
from eia_campaign.ledger.reader import Reader
from eia_campaign.rules.base.geography.moving_anything import MoveAnything
from eia_campaign.rules.base.geography.positions import STANCE_WORDS, Onlooker, counters_told
from eia_campaign.rules.base.orders.enclosures import is_enclosure
from eia_campaign.rules.base.orders.queries import DismissQuery, WithdrawQuery
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.positions import Counters, tells_of_moves
from eia_campaign.rules.empires.records.queries import QUERIES
from eia_campaign.web.actions.guide import Guide, guides
from eia_campaign.web.board.counters import Counter, piles_of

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
        pile = piles_of(position).get(site.key) if site else None
        counters = [each for each in pile.counters if each.power == given.get("power")] if pile else []
        pieces = [Choice(each.id, _label(position, each)) for each in counters if each.kind != "leader"]
        leaders = [Choice(each.id, _label(position, each)) for each in counters if each.kind == "leader"]
        return {"pieces": pieces or None, "leaders": leaders or None}


def _label(position: Position, counter: Counter) -> str:
    if counter.kind == "leader" or not counter.stance:
        return position.name(counter.id)
    if counter.piece:
        return counter.piece.told
    alike = Counters(kind=counter.kind, stance=counter.stance, count=counter.count, minor=counter.minor)
    return f"{counters_told(alike, position)}, {STANCE_WORDS[counter.stance]}"
