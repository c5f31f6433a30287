"""A query puts another power's move before the game master. Play does not wait for his answer.

`move.query` itself has to read the log, so it is among the ledger's commands.
"""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from eia_campaign.engine.commands import COMMANDS, FROM_LINK, MULTILINE, Command, Seq
from eia_campaign.engine.facts import read_fact
from eia_campaign.engine.picks import ActingPower
from eia_campaign.engine.refusals import Impossible, NotYours
from eia_campaign.engine.turn import Why
from eia_campaign.engine.undoing import EntryReversed
from eia_campaign.engine.values import Prose
from eia_campaign.rules.empires.due import Answer, Due
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.queries import QUERIES, Query
from eia_campaign.rules.empires.turn import Turn

QueriedEntry = Annotated[Seq, FROM_LINK, Field(description="The number of the entry that made the move.")]


def _open_query(turn: Turn, entry: int) -> Query:
    query = turn.state.get(QUERIES, str(entry))
    if not (query and turn.sender.sees(query.topic, query.powers)):
        raise Impossible(f"No query of entry {entry} is open.", field="entry")
    return query


class DismissQuery(Command):
    """Rule that a queried move stands. Whoever sees the move can read your ruling, and find it among the rulings."""

    label = "It stands"
    kind = "ruling"
    direct = True

    type: Literal["query.dismiss"] = "query.dismiss"
    entry: QueriedEntry
    ruling: Annotated[Prose, MULTILINE] = Field(title="Your ruling")

    def run(self, turn: Turn) -> str:
        query = _open_query(turn, self.entry)
        turn.remove(QUERIES, str(self.entry), Why(f"The move stands: {self.ruling}"))
        return f"Ruling: {turn.name(query.mover)}'s move in entry {self.entry} stands"


class WithdrawQuery(Command):
    """Take back your query, so that the game master need not rule on it."""

    label = "Withdraw the query"
    kind = "note"
    for_players = True
    direct = True

    type: Literal["query.withdraw"] = "query.withdraw"
    power: Annotated[ActingPower, FROM_LINK]
    entry: QueriedEntry

    def run(self, turn: Turn) -> str:
        query = _open_query(turn, self.entry)
        if query.power != self.power:
            raise NotYours(f"That query is {turn.name(query.power)}'s.", field="power")
        turn.remove(QUERIES, str(self.entry), Why(f"{turn.name(self.power)} withdraws its query."))
        return f"{turn.name(self.power)} withdraws its query of entry {self.entry}"


def queries_due(position: Position) -> Iterator[Due]:
    for query in position.state.rows(QUERIES).values():
        entry = query.entry
        move = f"{position.name(query.mover)}'s move in entry {entry}"
        why = Why(f"{position.name(query.power)} queries {move}: {query.reason}")
        answers = [
            Answer(DismissQuery, {"entry": entry}),
            Answer(COMMANDS["reverse"], {"seq": entry}, text="Reverse the move"),
            Answer(WithdrawQuery, {"power": query.power, "entry": entry}, query.power, own_seat=True, one_tap=True),
        ]
        yield Due(query.due_id, why, (), answers, kind="query")


def close_queries_of_the_reversed(turn: Turn) -> None:
    """A rewind needs no such step, since a query is later than its move and goes back with it."""
    if not turn.is_reversal:
        return
    for fact in [read_fact(change.fact) for change in turn.draft.changes]:
        if isinstance(fact, EntryReversed):
            turn.remove(QUERIES, str(fact.seq), Why("The move is reversed, which answers the query."))
