"""The quarters' statements. They are filed in the log and not in the state, which would grow with every quarter."""

from eia_campaign.engine.month import Month
from eia_campaign.ledger.reader import Reader
from eia_campaign.rules.empires.records.statements import STATEMENTS, Statement


def filed_statements(reader: Reader, account: str = "") -> dict[tuple[str, Month], Statement]:
    """Answers the latest version of each statement that stands and that this reader may see, oldest first."""
    filed = {}
    for entry in reader.about(STATEMENTS.name, account, whole=False):
        if entry.struck:
            continue
        for change in entry.changes:
            if account in ("", change.key):
                statement = STATEMENTS.read(change.after)
                filed[statement.account, statement.month] = statement
    return filed
