"""The quarters' statements. They are filed in the log and not in the state, which would grow with every quarter."""

from eia_campaign.engine.month import Month
from eia_campaign.ledger.reader import Reader
from eia_campaign.rules.empires.records.statements import STATEMENTS, Statement


def filed_statements(reader: Reader, account: str = "") -> dict[tuple[str, Month], Statement]:
    """The latest version of each that stands and that this reader may see, oldest first."""
    statements = (
        STATEMENTS.read(change.after)
        for entry in reader.about(STATEMENTS.name, account, whole=False)
        for change in entry.changes
        if account in ("", change.key) and not entry.struck
    )
    return {(statement.account, statement.month): statement for statement in statements}
