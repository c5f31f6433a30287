"""The moves that have been queried, and which lines of an entry are a move."""

from eia_campaign.engine.changes import Change
from eia_campaign.engine.entries import LogEntry
from eia_campaign.engine.state import Table
from eia_campaign.engine.values import Record
from eia_campaign.rules.empires.records.armies import PIECES
from eia_campaign.rules.empires.records.positions import COUNTERS_MOVED, POSITIONS_TOPIC, is_order

MOST_QUERIES = 5  # that one power has open


class Query(Record):
    entry: int
    power: str
    mover: str
    reason: str
    topic: str
    """The topic under which the move was seen. The reason may tell of the move, so it is kept as secret."""
    has_report: bool = False

    @property
    def due_id(self) -> str:
        return f"query/{self.entry}"

    @property
    def powers(self) -> tuple[str, ...]:
        return (self.power, self.mover)


# Only the open ones, by the number of the entry that moved. The log has the rest under the same key.
QUERIES: Table[Query] = Table(
    "queries",
    Query,
    topic=lambda row: row.topic,
    topics=(POSITIONS_TOPIC, *PIECES.topics),
    powers=lambda key, row: row.powers,
    fleeting=True,
    indexed=True,
)


def move_to_query(entry: LogEntry, power: str) -> Change | None:
    """Finds another power's move in an entry. Give it the entry as that power sees it."""
    if not entry.reversible:
        return None
    others = [change for change in entry.changes if change.powers and power not in change.powers]
    moves = [*filter(_tells_of_a_move, others), *filter(_moves_a_piece, others)]
    return next((move for move in moves if entry.power in move.powers), moves[0] if moves else None)


def _tells_of_a_move(change: Change) -> bool:
    is_a_move = is_order(change) or bool(change.fact and change.fact.get("kind") == COUNTERS_MOVED)
    return is_a_move and change.topic == POSITIONS_TOPIC


def _moves_a_piece(change: Change) -> bool:
    """Where positions are private, a fleet's move may be open all the same."""
    if not (change.table == PIECES.name and change.before and change.after):
        return False
    return PIECES.read(change.before).place != PIECES.read(change.after).place
