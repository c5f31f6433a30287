"""Querying a move. The rules hold the open queries and the answers to them."""

from typing import Annotated, Literal

from pydantic import Field

from eia_campaign.engine.commands import FROM_LINK, Seq
from eia_campaign.engine.picks import ActingPower
from eia_campaign.engine.refusals import Impossible, NotFound
from eia_campaign.engine.turn import Turn, Why
from eia_campaign.engine.values import Sentence
from eia_campaign.ledger.commands.base import Desk, LedgerCommand
from eia_campaign.ledger.reader import Reader
from eia_campaign.rules.empires.records.positions import is_order
from eia_campaign.rules.empires.records.queries import MOST_QUERIES, QUERIES, Query, move_to_query


class QueryMove(LedgerCommand):
    """Put another power's move before the game master. He lets it stand or reverses it, and play goes on meanwhile."""

    label = "Query this move"
    kind = "note"
    for_players = True
    direct = True

    type: Literal["move.query"] = "move.query"
    power: Annotated[ActingPower, FROM_LINK]
    entry: Annotated[Seq, FROM_LINK] = Field(description="The number of the entry that made the move.")
    reason: Sentence = Field(title="What is wrong with it", description="Whoever sees the move will read this.")

    def public_reason(self) -> str:
        return ""  # it may name a place

    def run_at(self, desk: Desk, turn: Turn) -> str:
        try:
            entry = Reader(desk.campaign, desk.viewer.over_the_shoulder_of(self.power)).entry(self.entry)
        except NotFound as missing:
            raise Impossible(missing.message, field="entry") from None
        name = turn.name(self.power)
        if entry.struck:
            raise Impossible("That entry is already struck out.", field="entry")
        move = move_to_query(entry, self.power)
        if not move:
            raise Impossible(f"Entry {entry.seq} has no move of another power that {name} can see.", field="entry")
        queries = turn.state.rows(QUERIES)
        if str(entry.seq) in queries:
            raise Impossible("That move is before the game master already.", field="entry")
        if sum(query.power == self.power for query in queries.values()) >= MOST_QUERIES:
            raise Impossible(f"A power has at most {MOST_QUERIES} queries open. Withdraw one, or wait for a ruling.")
        query = Query(
            entry=entry.seq,
            power=self.power,
            mover=move.powers[0],
            reason=self.reason,
            topic=move.topic,
            has_report=is_order(move),
        )
        turn.set(QUERIES, str(entry.seq), query, Why(f"{name} queries the move: {self.reason}"))
        return f"{name} queries {turn.name(query.mover)}'s move in entry {entry.seq}"
