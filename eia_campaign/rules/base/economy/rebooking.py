"""Brings an account's treasury and saved manpower into line with its past statements."""

from decimal import Decimal

from eia_campaign.engine.words import dollars
from eia_campaign.rules.base.economy.statement import SAVED
from eia_campaign.rules.empires.records.statements import BOOKS, STATEMENTS, Books, Statement
from eia_campaign.rules.empires.rule import Rule
from eia_campaign.rules.empires.tables import MANPOWER
from eia_campaign.rules.empires.turn import Turn


def rebook(
    turn: Turn, rule: Rule, account: str, old: list[Statement], new: list[Statement], *, saves_manpower: bool
) -> None:
    """Pays the difference between an account's statements as filed (`old`) and as they should be, oldest first."""
    books = turn.state.get(BOOKS, account) or Books()
    if saves_manpower:
        new = _carry_manpower(turn, rule, account, books, new)
    new = [statement if books.is_closed(statement) else _repost(turn, rule, account, statement) for statement in new]
    for before, statement in zip(old, new, strict=True):
        if statement != before:
            turn.file(STATEMENTS, statement.account, statement)
    still_open = [statement for statement in new if not books.is_closed(statement)]
    latest = new[-1].reckon(turn.figures)
    figures: dict[str, str] = {}
    for statement in still_open:
        figures |= statement.reckon(turn.figures).figures
    update = {
        "figures": figures,
        "unposted": sum(statement.posted is None for statement in still_open),
        "collected": latest.collected if latest.complete else None,
        "revision": books.revision + 1,
    }
    turn.set(BOOKS, account, books.model_copy(update=update))


def _repost(turn: Turn, rule: Rule, account: str, statement: Statement) -> Statement:
    reckoning = statement.reckon(turn.figures)
    if not reckoning.complete or reckoning.money == statement.posted:
        return statement
    was = "which had waited" if statement.posted is None else f"which was {dollars(statement.posted)}"
    why = rule.why(f"the quarter of {statement.month.name}, {was}")
    turn.collect(account, reckoning.money - (statement.posted or 0), why)
    return statement.model_copy(update={"posted": reckoning.money})


def _carry_manpower(turn: Turn, rule: Rule, account: str, books: Books, statements: list[Statement]) -> list[Statement]:
    """Carries the manpower that each quarter leaves into the next one's statement, and saves what the last leaves."""
    carried = []
    saved = None
    for statement in statements:
        if saved is not None:
            statement = _with_saved(statement, saved)
        carried.append(statement)
        reckoning = statement.reckon(turn.figures)
        closed = books.manpower_closed is not None and statement.month <= books.manpower_closed
        saved = max(int(reckoning.manpower), 0) if reckoning.complete and not closed else None
    if saved is not None:
        turn.set(MANPOWER, account, saved, rule.why(f"{turn.name(account)} has saved {saved} manpower."))
    return carried


def _with_saved(statement: Statement, saved: int) -> Statement:
    items = {item.key: item for item in statement.items}
    line = items.get(SAVED.key, SAVED)
    if line.override or line.manpower == saved:
        return statement
    items[SAVED.key] = line.model_copy(update={"manpower": Decimal(saved)})
    return statement.model_copy(update={"items": tuple(items.values())})
