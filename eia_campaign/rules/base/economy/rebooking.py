"""Brings an account's treasury and saved manpower into line with its past sheets."""

from decimal import Decimal

from eia_campaign.engine.words import dollars
from eia_campaign.rules.base.economy.statement import SAVED
from eia_campaign.rules.empires.records.statements import BOOKS, SHEETS, Books, Sheet
from eia_campaign.rules.empires.rule import Rule
from eia_campaign.rules.empires.tables import MANPOWER
from eia_campaign.rules.empires.turn import Turn


def rebook(turn: Turn, rule: Rule, account: str, old: list[Sheet], new: list[Sheet], *, saves_manpower: bool) -> None:
    """The sheets are given oldest first, as they are filed and as they should be."""
    books = turn.state.get(BOOKS, account) or Books()
    if saves_manpower:
        new = _carry_manpower(turn, rule, account, books, new)
    new = [sheet if books.is_closed(sheet) else _repost(turn, rule, account, sheet) for sheet in new]
    for before, sheet in zip(old, new, strict=True):
        if sheet != before:
            turn.file(SHEETS, sheet.account, sheet)
    still_open = [sheet for sheet in new if not books.is_closed(sheet)]
    latest = new[-1].reckon(turn.figures)
    update = {
        "figures": {key: value for sheet in still_open for key, value in sheet.reckon(turn.figures).figures.items()},
        "unposted": sum(sheet.posted is None for sheet in still_open),
        "collected": latest.collected if latest.complete else None,
        "revision": books.revision + 1,
    }
    turn.set(BOOKS, account, books.model_copy(update=update))


def _repost(turn: Turn, rule: Rule, account: str, sheet: Sheet) -> Sheet:
    reckoning = sheet.reckon(turn.figures)
    if not reckoning.complete or reckoning.money == sheet.posted:
        return sheet
    was = "which had waited" if sheet.posted is None else f"which was {dollars(sheet.posted)}"
    why = rule.why(f"the quarter of {sheet.month.name}, {was}")
    turn.collect(account, reckoning.money - (sheet.posted or 0), why)
    return sheet.model_copy(update={"posted": reckoning.money})


def _carry_manpower(turn: Turn, rule: Rule, account: str, books: Books, sheets: list[Sheet]) -> list[Sheet]:
    """What each quarter leaves is saved for the next."""
    carried = []
    saved = None
    for sheet in sheets:
        if saved is not None:
            sheet = _with_saved(sheet, saved)
        carried.append(sheet)
        reckoning = sheet.reckon(turn.figures)
        closed = books.manpower_closed is not None and sheet.month <= books.manpower_closed
        saved = max(int(reckoning.manpower), 0) if reckoning.complete and not closed else None
    if saved is not None:
        turn.set(MANPOWER, account, saved, rule.why(f"{turn.name(account)} has saved {saved} manpower."))
    return carried


def _with_saved(sheet: Sheet, saved: int) -> Sheet:
    items = {item.key: item for item in sheet.items}
    line = items.get(SAVED.key, SAVED)
    if line.override or line.manpower == saved:
        return sheet
    items[SAVED.key] = line.model_copy(update={"manpower": Decimal(saved)})
    return sheet.model_copy(update={"items": tuple(items.values())})
