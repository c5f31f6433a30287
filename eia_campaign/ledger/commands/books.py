"""Working past quarters out again, after a figure or a line has changed, and posting the difference."""

from typing import Annotated, Literal

from eia_campaign.engine.audiences import Viewer
from eia_campaign.engine.commands import FROM_LINK, Reason
from eia_campaign.engine.month import Month
from eia_campaign.engine.refusals import Impossible, Malformed
from eia_campaign.engine.turn import Why
from eia_campaign.engine.values import Money, Name
from eia_campaign.engine.words import dollars
from eia_campaign.ledger.desk import Desk, LedgerCommand
from eia_campaign.ledger.reader import Reader
from eia_campaign.ledger.sheets import filed_sheets
from eia_campaign.rules.base.plans import Account
from eia_campaign.rules.base.quarter import Quarters
from eia_campaign.rules.empires.books import BOOKS, SHEETS, Books, Item, Sheet, same_treasury
from eia_campaign.rules.empires.turn import Turn

ALL_SEEING = Viewer(sees_all=True)


def _repost(turn: Turn, account: str, sheet: Sheet) -> Sheet:
    reckoning = sheet.reckon(turn.figures)
    if not reckoning.complete or reckoning.money == sheet.posted:
        return sheet
    was = "which had waited" if sheet.posted is None else f"which was {dollars(sheet.posted)}"
    why = turn.rule(Quarters).why(f"the quarter of {sheet.month.name}, {was}")
    turn.collect(account, reckoning.money - (sheet.posted or 0), why)
    return sheet.model_copy(update={"posted": reckoning.money})


def _rebook(turn: Turn, account: str, old: list[Sheet], new: list[Sheet]) -> None:
    """For one account, whose sheets are given oldest first."""
    new = [_repost(turn, account, sheet) for sheet in new]
    for before, sheet in zip(old, new, strict=True):
        if sheet != before:
            turn.file(SHEETS, sheet.account, sheet)
    reckonings = [sheet.reckon(turn.figures) for sheet in new]
    books = Books(
        figures={key: value for each in reckonings for key, value in each.figures.items()},
        unposted=sum(sheet.posted is None for sheet in new),
        collected=reckonings[-1].collected if reckonings[-1].complete else None,
        revision=(turn.state.get(BOOKS, account) or Books()).revision + 1,
    )
    turn.set(BOOKS, account, books)


class Reckon(LedgerCommand):
    """Work every past quarter out again with the figures as they now stand, and post the differences."""

    label = "Post the differences"
    kind = "money"

    type: Literal["quarter.reckon"] = "quarter.reckon"

    def run_at(self, desk: Desk, turn: Turn) -> str:
        turn.rule(Quarters)
        # The rules may read everything. What the sender is shown of it still passes the view function.
        filed = filed_sheets(Reader(desk.campaign, ALL_SEEING))
        for account in turn.state.rows(BOOKS):
            if sheets := [sheet for sheet in filed.values() if same_treasury(sheet.account, account)]:
                _rebook(turn, account, sheets, sheets)
        turn.note(Why("Every quarter whose figures are known is now posted as they stand."))
        return "Past quarters are worked out again"


class CorrectSheet(LedgerCommand):
    """Give a line of a past sheet its right amount, with a minus for what was paid. The difference is posted."""

    label = "Correct a past sheet"
    kind = "correction"

    type: Literal["quarter.correct"] = "quarter.correct"
    account: Account
    month: Annotated[Month, FROM_LINK]
    line: Annotated[Name, FROM_LINK]
    money: Money
    reason: Reason

    def reads_secrets(self) -> bool:
        return True

    def run_at(self, desk: Desk, turn: Turn) -> str:
        every = filed_sheets(Reader(desk.campaign, ALL_SEEING)).values()
        filed = {each.month: each for each in every if same_treasury(each.account, self.account)}
        if not (sheet := filed.get(self.month)):
            raise Impossible(f"{turn.name(self.account)} has no sheet for {self.month.name}.", field="month")
        items = {item.key: item for item in sheet.items if item.step != "note"}
        items.setdefault("other", Item(key="other", step="spending", text="Anything else"))
        if self.line not in items:
            raise Malformed(f"The sheet's lines are: {', '.join(items)}.", field="line")
        right = items[self.line].model_copy(update={"money": self.money, "money_figure": None, "override": self.reason})
        lines = [right if item.key == self.line else item for item in sheet.items]
        corrected = sheet.model_copy(update={"items": tuple(lines if right in lines else [*lines, right])})
        _rebook(turn, self.account, list(filed.values()), list((filed | {self.month: corrected}).values()))
        return f"{turn.name(self.account)}'s sheet for {self.month.name} is corrected"
