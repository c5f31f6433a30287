"""Draws up a quarter's statement from the record, in the game's order."""

from collections.abc import Iterator
from decimal import Decimal

from eia_campaign.engine.month import Month
from eia_campaign.engine.words import counted, dollars, signed, signed_dollars
from eia_campaign.rules.base.calendar.months import DECEMBER
from eia_campaign.rules.base.economy.levy import levy_of
from eia_campaign.rules.base.economy.overrides import adjustment_items, apply_overrides
from eia_campaign.rules.base.economy.plan import (
    COUNTERS,
    MONEY_RULE,
    PROVINCES,
    RECENT_GIFTS,
    Province,
    for_sale,
    plan_of,
    priced_as,
)
from eia_campaign.rules.base.economy.prices import at_own_prices, cost_for
from eia_campaign.rules.base.economy.trade import trade_items
from eia_campaign.rules.base.economy.upkeep import upkeep_items
from eia_campaign.rules.base.geography.provinces import lacks_values
from eia_campaign.rules.base.peace.reparations import DEBTS
from eia_campaign.rules.empires.hooks.economy import OnTheStatement
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.statements import Item, Statement, minor_of, power_of
from eia_campaign.rules.empires.tables import MANPOWER, MINORS
from eia_campaign.rules.empires.units import spelled

STEPS = ("income", "spending", "note")
SAVED = Item(key="saved", step="spending", text="Manpower saved from before", rule=MONEY_RULE)


def _income_of(country: str, text: str, times: int = 1) -> Item:
    return Item(
        key=country,
        step="income",
        text=text,
        rule=MONEY_RULE,
        money=Decimal(times),
        manpower=Decimal(times),
        money_figure=f"home.{country}.money",
        manpower_figure=f"home.{country}.manpower",
    )


def _province(position: Position, key: str, province: Province, sign: int) -> Item:
    """Makes the line for a province that has changed hands: -1 for its home nation, +1 for its new master."""
    how = "ceded to" if province.ceded else "occupied by"
    text = f"{province.name}, {how} {position.name(province.holder)}"
    if lacks_values(position, province):
        text += " (its values are not entered)"
    item = Item(key=key, step="income", text=text, rule=MONEY_RULE)
    if f"province.{province.listed}.money" not in position.figures:
        return item.model_copy(update={"money": sign * province.money, "manpower": Decimal(sign * province.manpower)})
    amounts = {
        "money": Decimal(sign),
        "manpower": Decimal(sign),
        "money_figure": f"province.{province.listed}.money",
        "manpower_figure": f"province.{province.listed}.manpower",
    }
    return item.model_copy(update=amounts)


def _collection(position: Position, power: str) -> Iterator[Item]:
    yield _income_of(power, "Home nation")
    for key, province in position.state.rows(PROVINCES).items():
        if province.home == power:
            yield _province(position, key, province, -1)
        elif province.holder == power and province.ceded:
            yield _province(position, key, province, +1)
    for key, minor in position.state.rows(MINORS).items():
        if minor.controller == power and minor.status == "conquered":
            yield _income_of(key, f"{position.name(key)}, conquered")
    yield from adjustment_items(position, power)
    yield from trade_items(position, power)


def _spending(position: Position, account: str) -> Iterator[Item]:
    plan = plan_of(position, account)
    if setting := plan.manipulating:
        yield Item(
            key="manipulation",
            step="spending",
            text=f"Manipulation, set last quarter, for {signed(setting.points)} PP",
            rule=MONEY_RULE,
            money=setting.money,
            manpower=Decimal(setting.manpower),
        )
    yield from upkeep_items(position, account)
    for unit in for_sale(position):
        if count := plan.purchases.get(unit):
            yield _purchase(f"buy-{unit}", f"Buying {unit}", unit, count)
    if plan.city_militia:
        yield _purchase("city-militia", "Militia for cities", "militia", plan.city_militia)
    if plan.hulks_repaired:
        yield _crews(position, account, plan.hulks_repaired)
    if saved := position.state.get(MANPOWER, account):
        yield SAVED.model_copy(update={"manpower": Decimal(saved)})


def _purchase(key: str, text: str, unit: str, count: int) -> Item:
    takes_manpower = unit not in COUNTERS
    return Item(
        key=key,
        step="spending",
        text=f"{text}: {count}",
        rule=MONEY_RULE,
        money=Decimal(-count),
        money_figure=f"price.{priced_as(unit)}",
        manpower=Decimal(-count if takes_manpower else 0),
        manpower_figure=f"manpower.{unit}" if takes_manpower else None,
    )


def _crews(position: Position, account: str, hulks: int) -> Item:
    """Makes the line for the manpower of repaired hulks. Their money was paid as the repair was ordered."""
    manpower = cost_for(position, account, "ship", "manpower")
    text = f"Crews for {counted(hulks, 'repaired hulk')}"
    return Item(key="crews", step="spending", text=text, rule=manpower.source, manpower=-hulks * manpower.number)


def _notes(position: Position, power: str, month: Month) -> Iterator[Item]:
    notes = {}
    for key, gift in position.state.rows(RECENT_GIFTS).items():
        if power in (gift.giver, gift.to):
            parties = f"from {position.name(gift.giver)} to {position.name(gift.to)}"
            notes[f"gift-{key}"] = f"Already paid: a gift of {dollars(gift.amount)} {parties}"
    if setting := plan_of(position, power).manipulation:
        amounts = f"{signed(setting.points)} PP, {signed_dollars(setting.money)}, {signed(setting.manpower)} manpower"
        notes["manipulation-set"] = f"Manipulation set for the quarter after: {amounts}"
    for key, debt in position.state.rows(DEBTS).items():
        if power in (debt.payer, debt.payee) and debt.month <= month:
            notes[f"debt-{key}"] = f"Reparations, paid as this is posted: {debt.told(position)}"
    square = position.square(power)
    victory_points = square.victory_points
    points = "" if position.has_abolished("victory points") else f"{victory_points} VP and "
    notes["drift"] = f"As the month closes, {square.name} gives {points}a drift of {signed(square.drift)}"
    if month.number == DECEMBER:
        notes["levy"] = "As the month closes, the levy makes up feudal and insurrection corps"
        if levy := levy_of(position, power):
            notes["levy"] += f", with {spelled(levy)}"
    return (Item(key=key, step="note", text=text) for key, text in notes.items())


def loss_on(position: Position, power: str) -> int:
    """Reads a power's risk of economic loss from its square of the status track. 0 means that it need not roll."""
    square = position.square(power)
    return square.figure("loss").row[square.number - 1]


def draw_up(position: Position, account: str, month: Month) -> Statement:
    power = power_of(account)
    minor = minor_of(account)
    if minor:
        times = position.figures["free-state.collects"].whole
        income = _income_of(minor, f"{position.name(minor)}, as a free state", times)
        items = [income, *_spending(position, account)]
    else:
        items = [*_collection(position, power), *_spending(position, account), *_notes(position, power, month)]
    for each in position.rules.having(OnTheStatement):
        items = each.on_the_sheet(position, account, month, items)
    items = at_own_prices(position, account, items)
    items = apply_overrides(position, account, items)
    return Statement(
        account=account,
        month=month,
        items=tuple(sorted(items, key=lambda item: STEPS.index(item.step))),
        loss_on=0 if minor else loss_on(position, power),
        die=plan_of(position, account).die,
    )
