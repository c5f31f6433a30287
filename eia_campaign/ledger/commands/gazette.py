"""The game master's own words in the gazette. They are filed in the log, so the state does not grow with them."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from eia_campaign.engine.audiences import Viewer
from eia_campaign.engine.commands import MULTILINE, Choice, Pick
from eia_campaign.engine.month import Month
from eia_campaign.engine.refusals import Impossible, Malformed
from eia_campaign.engine.state import Table
from eia_campaign.engine.turn import Turn
from eia_campaign.engine.values import Name, Prose, Record
from eia_campaign.ledger.commands.base import Desk, LedgerCommand
from eia_campaign.ledger.reader import Reader
from eia_campaign.rules.empires.position import Position


class Editorial(Record):
    headline: str = ""
    text: str = ""


EDITORIALS: Table[Editorial] = Table("editorials", Editorial, indexed=True)


def editorial_of(reader: Reader, month: Month) -> Editorial:
    """Finds the game master's latest words for a month that are not struck out. A withdrawal files empty ones."""
    entries = [entry for entry in reader.about(EDITORIALS.name, str(month)) if not entry.struck]
    changes = (change for entry in entries for change in entry.changes)
    filed = [change.after for change in changes if change.table == EDITORIALS.name]
    return EDITORIALS.read(filed[-1]) if filed else Editorial()


def _months_so_far(position: Position) -> Iterator[Choice]:
    for month in reversed(list(position.rulebook.start.through(position.month))):
        yield Choice(str(month), month.name)


IssueMonth = Annotated[Month, Pick("month", _months_so_far, strict=False)]


def _present_editorial(desk: Desk, month: Month) -> Editorial:
    reader = Reader(desk.campaign, Viewer())
    periods = reader.periods()
    if month.index not in periods:
        first = Month(periods[0])
        last = Month(periods[-1])
        raise Impossible(f"So far the gazette runs from {first.name} to {last.name}.", field="month")
    return editorial_of(reader, month)


class WriteForGazette(LedgerCommand):
    """Your words lead that month's gazette, in place of any that you wrote for it before. Everyone can read them."""

    label = "Write for the gazette"
    kind = "note"
    lasting = True

    type: Literal["gazette.write"] = "gazette.write"
    month: IssueMonth
    headline: Name | None = Field(None, description="With none, the month's chief event is the headline.")
    text: Annotated[Prose | None, MULTILINE] = Field(None, title="Your words")

    def run_at(self, desk: Desk, turn: Turn) -> str:
        if not (self.headline or self.text):
            raise Malformed("Write some words, a headline or both.", field="text")
        before = _present_editorial(desk, self.month)
        headline = " ".join((self.headline or "").split())
        turn.file(EDITORIALS, str(self.month), Editorial(headline=headline, text=self.text or ""))
        verb = "writes" if before == Editorial() else "rewrites his words"
        return f"The game master {verb} for the gazette of {self.month.name}"


class WithdrawFromGazette(LedgerCommand):
    """Take your words and your headline out of a month's gazette."""

    label = "Withdraw your words"
    kind = "note"
    lasting = True

    type: Literal["gazette.withdraw"] = "gazette.withdraw"
    month: IssueMonth

    def run_at(self, desk: Desk, turn: Turn) -> str:
        if _present_editorial(desk, self.month) == Editorial():
            raise Impossible(f"The gazette of {self.month.name} has no words of yours.", field="month")
        turn.file(EDITORIALS, str(self.month), Editorial())
        return f"The game master withdraws his words from the gazette of {self.month.name}"
