"""What a turn's report says of queries."""

from eia_campaign.engine.audiences import view
from eia_campaign.engine.entries import LogEntry
from eia_campaign.ledger.reader import Reader
from eia_campaign.rules.empires.records.queries import QUERIES, move_to_query


def queries_told(reader: Reader, seq: int) -> list[str]:
    """Lists each query of an entry and its answer, oldest first."""
    entries = reader.about(QUERIES.name, str(seq), whole=False)
    standing = [entry for entry in entries if not entry.struck]
    return [line.text for entry in standing for line in entry.lines if line.key == str(seq)]


def querying_power(reader: Reader, entry: LogEntry) -> str | None:
    """Answers a power of the reader's that can query this entry, unless a query is open."""
    if reader.campaign.is_closed or reader.state.get(QUERIES, str(entry.seq)):
        return None
    for power in sorted(reader.viewer.powers):
        move = move_to_query(view(entry, reader.viewer.over_the_shoulder_of(power)), power)
        if move and reader.viewer.powers.isdisjoint(move.powers):
            return power
    return None
