"""The quarters' sheets. They are filed in the log and not in the state, which would grow with every quarter."""

from eia_campaign.engine.month import Month
from eia_campaign.ledger.reader import Reader
from eia_campaign.rules.empires.records.statements import SHEETS, Sheet


def filed_sheets(reader: Reader, account: str = "") -> dict[tuple[str, Month], Sheet]:
    """The latest version of each that stands and that this reader may see, oldest first."""
    sheets = (
        SHEETS.read(change.after)
        for entry in reader.about(SHEETS.name, account, whole=False)
        for change in entry.changes
        if account in ("", change.key) and not entry.struck
    )
    return {(sheet.account, sheet.month): sheet for sheet in sheets}
