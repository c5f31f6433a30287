"""What a turn's report, and the page of any other move, say of queries."""

from dataclasses import dataclass

from eia_campaign.engine.audiences import view
from eia_campaign.engine.entries import LogEntry
from eia_campaign.ledger.reader import Reader
from eia_campaign.rules.empires.due import Due
from eia_campaign.rules.empires.records.queries import QUERIES, move_to_query
from eia_campaign.web.shared.page import Page


@dataclass(frozen=True)
class Queries:
    """Templates know it as `queries`."""

    seq: int
    lines: list[str]
    open: Due | None
    """The open query, with the answers that this reader can give."""
    power: str | None
    """The reader's power, if it can query the move now."""

    @classmethod
    def of(cls, page: Page, entry: LogEntry) -> "Queries":
        reader = page.member
        query = reader.state.get(QUERIES, str(entry.seq))
        open = next((item for item in page.board.due if item.id == query.due_id), None) if query else None
        power = None if query or page.campaign.is_closed else _querying_power(reader, entry)
        return cls(entry.seq, queries_told(reader, entry.seq), open, power)


def queries_told(reader: Reader, seq: int) -> list[str]:
    """Lists each query of an entry and its answer, oldest first."""
    entries = reader.about(QUERIES.name, str(seq), whole=False)
    standing = [entry for entry in entries if not entry.struck]
    return [line.text for entry in standing for line in entry.lines if line.key == str(seq)]


def _querying_power(reader: Reader, entry: LogEntry) -> str | None:
    for power in sorted(reader.viewer.powers):
        move = move_to_query(view(entry, reader.viewer.over_the_shoulder_of(power)), power)
        if move and reader.viewer.powers.isdisjoint(move.powers):
            return power
    return None
