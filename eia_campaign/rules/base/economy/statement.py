"""Draws up a quarter's statement from the record, in the game's order."""

from collections.abc import Iterator
from decimal import Decimal

from eia_campaign.engine.month import Month
from eia_campaign.engine.words import counted, dollars, listed, signed, signed_dollars
from eia_campaign.rules.base.economy.overrides import adjustment_items, apply_overrides
from eia_campaign.rules.base.economy.plan import MONEY_RULE, PROVINCES, RECENT_GIFTS, Province, for_sale, plan_of
from eia_campaign.rules.base.economy.trade import trade_items
from eia_campaign.rules.base.forces.strength import units_of
from eia_campaign.rules.base.peace.reparations import DEBTS
from eia_campaign.rules.empires.hooks.economy import OnTheStatement
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.statements import Item, Statement, minor_of, power_of
from eia_campaign.rules.empires.tables import MANPOWER, MINORS

SAVED = Item(key="saved", step="spending", text="Manpower saved from before", rule=MONEY_RULE)


def _land(position: Position, country: str, text: str, times: int = 1) -> Item:
    return Item(
        key=country, step="income", text=text, rule=MONEY_RULE, money=Decimal(times), manpower=Decimal(times),
        money_figure=f"home.{country}.money", manpower_figure=f"home.{country}.manpower",
    )  # fmt: skip


def _province(position: Position, key: str, province: Province, sign: int) -> Item:
    how = f"{'ceded to' if province.ceded else 'occupied by'} {position.name(province.holder)}"
    item = Item(key=key, step="income", text=f"{province.name}, {how}", rule=MONEY_RULE)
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
    yield _land(position, power, "Home nation")
    for key, province in position.state.rows(PROVINCES).items():
        if province.home == power:
            yield _province(position, key, province, -1)
        elif province.holder == power and province.ceded:
            yield _province(position, key, province, +1)
    for key, minor in position.state.rows(MINORS).items():
        if (minor.controller, minor.status) == (power, "conquered"):
            yield _land(position, key, f"{position.name(key)}, conquered")
    yield from adjustment_items(position, power)
    yield from trade_items(position, power)


def _spending(position: Position, account: str) -> Iterator[Item]:
    plan, units = plan_of(position, account), units_of(position, account)
    if setting := plan.manipulating:
        text = f"Manipulation, set last quarter, for {signed(setting.points)} PP"
        yield Item(
            key="manipulation",
            step="spending",
            text=text,
            rule=MONEY_RULE,
            money=setting.money,
            manpower=Decimal(setting.manpower),
        )
    at_sea = min(plan.fleets_at_sea, units["fleets"])
    in_port = units["fleets"] - at_sea
    counters = listed(
        [
            counted(units["corps"], "corps", "corps"),
            f"{counted(in_port, 'fleet')} in port",
            counted(units["depots"], "depot"),
        ]
    )
    yield Item(
        key="upkeep",
        step="spending",
        text=f"Upkeep of {counters}",
        rule=MONEY_RULE,
        money=Decimal(-units["corps"] - in_port - units["depots"]),
        money_figure="upkeep.counter",
    )
    if at_sea:
        yield Item(
            key="at-sea",
            step="spending",
            text=f"Upkeep of {counted(at_sea, 'fleet')} at sea",
            rule=MONEY_RULE,
            money=Decimal(-at_sea),
            money_figure="upkeep.fleet-at-sea",
        )
    bought = [(f"buy-{unit}", unit, f"Buying {unit}", plan.purchases.get(unit, 0)) for unit in for_sale(position)]
    for key, unit, text, count in [*bought, ("city-militia", "militia", "Militia for cities", plan.city_militia)]:
        if count:
            men = None if unit == "counter" else f"manpower.{unit}"
            yield Item(
                key=key,
                step="spending",
                text=f"{text}: {count}",
                rule=MONEY_RULE,
                money=Decimal(-count),
                money_figure=f"price.{unit}",
                manpower=Decimal(-count if men else 0),
                manpower_figure=men,
            )
    if saved := position.state.get(MANPOWER, account):
        yield SAVED.model_copy(update={"manpower": Decimal(saved)})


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
    scored = not position.has_abolished("victory points")
    points = f"{square.victory_points} VP and " * scored
    notes["drift"] = f"As the month closes, {square.name} gives {points}a drift of {signed(square.drift)}"
    if month.number == 12:
        notes["levy"] = "The levy: place the forces that your nation raises each December"
    return (Item(key=key, step="note", text=text) for key, text in notes.items())


def draw_up(position: Position, account: str, month: Month) -> Statement:
    power, minor, plan = power_of(account), minor_of(account), plan_of(position, account)
    if minor:
        items = [
            _land(
                position,
                minor,
                f"{position.name(minor)}, as a free state",
                position.figures["free-state.collects"].whole,
            )
        ]
    else:
        items = list(_collection(position, power))
    items += _spending(position, account)
    items += [] if minor else _notes(position, power, month)
    for each in position.rules.having(OnTheStatement):
        items = each.on_the_sheet(position, account, month, items)
    items = apply_overrides(position, account, items)
    square = position.square(power)
    loss_on = 0 if minor else square.figure("loss").row[square.number - 1]
    ordered = sorted(items, key=lambda item: ("income", "spending", "note").index(item.step))
    return Statement(account=account, month=month, items=tuple(ordered), loss_on=loss_on, die=plan.die)
