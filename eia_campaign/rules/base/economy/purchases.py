"""What an account buys in the coming quarter, what each thing costs it, and what that leaves."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from eia_campaign.engine.month import Month
from eia_campaign.engine.refusals import Impossible
from eia_campaign.engine.turn import Why
from eia_campaign.engine.words import dollars, plain
from eia_campaign.rules.base.calendar.months import Months
from eia_campaign.rules.base.diplomacy.status import treasury_is_known
from eia_campaign.rules.base.economy.plan import FOR_SALE, MONEY_RULE, PLANS, POSTED, for_sale, plan_of
from eia_campaign.rules.base.economy.statement import draw_up
from eia_campaign.rules.empires.notation.force_lines import forces_given
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.statements import Statement, power_of
from eia_campaign.rules.empires.tables import MONEY
from eia_campaign.rules.empires.turn import Turn

MOST_BOUGHT = 1000


def coming_quarter(position: Position) -> Month:
    """The last month of the next quarter to be posted."""
    posted = position.state.get(POSTED, "last") == position.month
    return position.rule(Months).next_quarter_end(position.month + int(posted))


def check_quarter(position: Position, meant: Month | None) -> None:
    """A form that was opened before the quarter was posted must not buy in the next."""
    coming = coming_quarter(position)
    if meant and meant != coming:
        message = f"That was meant for the quarter of {meant.name}, but the next to be posted is {coming.name}."
        raise Impossible(message, field="month")


def coming_statement(position: Position, account: str) -> Statement:
    return draw_up(position, account, coming_quarter(position))


def balance(position: Position, account: str) -> tuple[Decimal, Decimal] | None:
    """The money and manpower that the coming statement would leave, if they can be known."""
    reckoning = coming_statement(position, account).reckon(position.figures)
    if not (reckoning.complete and treasury_is_known(position, account)):
        return None
    return (position.state.get(MONEY, account) or 0) + reckoning.money, reckoning.manpower


def read_purchases(position: Position, given: Mapping[str, int] | str, field: str) -> dict[str, int]:
    """From numbers by unit, or from a line such as 4i, 1c."""
    book = position.rulebook
    if not isinstance(given, str):
        return forces_given(book, dict(given), field, among=for_sale(position), most=MOST_BOUGHT)
    sold_as = {each: each for each in for_sale(position) if each not in FOR_SALE[-2:]}
    sold_as |= {"ships": "ship", "corps": "counter", "fleets": "counter"}
    wanted: Counter[str] = Counter()
    for unit, count in forces_given(book, given, field, among=sold_as, most=MOST_BOUGHT).items():
        wanted[sold_as[unit]] += count
    return wanted


def put_in_plan(turn: Turn, account: str, wanted: Mapping[str, int], fleets_at_sea: int) -> None:
    old = plan_of(turn, account)
    purchases = {unit: count for unit, count in wanted.items() if count}
    # An override was given for the old number, and must not cover a new one.
    changed = {f"buy-{unit}" for unit in for_sale(turn) if purchases.get(unit) != old.purchases.get(unit)}
    overrides = {key: each for key, each in old.overrides.items() if key not in changed}
    update = {"purchases": purchases, "fleets_at_sea": fleets_at_sea, "overrides": overrides}
    turn.set(PLANS, account, old.model_copy(update=update))


def buy(turn: Turn, account: str, wanted: Mapping[str, int], fleets_at_sea: int) -> None:
    before = plan_of(turn, account).purchases
    for unit, count in wanted.items():
        if count and unit != "counter":
            _ = turn.figures[f"months.{unit}"].whole  # asked for now, since nothing may stop the quarter later
    put_in_plan(turn, account, wanted, fleets_at_sea)
    left = balance(turn, account)
    buys_more = any(count > before.get(unit, 0) for unit, count in wanted.items())
    if left and min(left) < 0 and buys_more:
        turn.forbid(f"That takes more {'money' if left[0] < 0 else 'manpower'} than there is.", MONEY_RULE)
    told = "A figure is lacking, so nobody can say whether that is affordable."
    if left:
        told = f"That leaves {dollars(left[0])} and {plain(left[1])} manpower."
    turn.note(Why(told), topic="money", powers=(power_of(account),))


@dataclass(frozen=True)
class Offer:
    """One thing for sale. None stands for a figure that is unknown."""

    unit: str
    name: str
    money: Decimal | None
    manpower: Decimal | None
    arrives: Month | None
    provisional: bool


def offers(position: Position, account: str) -> list[Offer]:
    """A rule may change a price for one buyer, so the prices are read off a trial statement that buys one of each."""
    names = for_sale(position)
    trial = Turn.trial(position)
    one_of_each = {"purchases": dict.fromkeys(names, 1), "overrides": {}}
    trial.set(PLANS, account, plan_of(trial, account).model_copy(update=one_of_each))
    statement = coming_statement(trial, account)
    lines = {line.item.key: line for line in statement.reckon(position.figures).lines}
    found = []
    for unit, name in names.items():
        line = lines[f"buy-{unit}"]
        money = None if line.money is None else -line.money
        manpower = None if line.manpower is None else -line.manpower
        found.append(Offer(unit, name, money, manpower, _arrival(position, unit, statement.month), line.provisional))
    return found


def _arrival(position: Position, unit: str, bought: Month) -> Month | None:
    if unit == "counter":
        return bought + 1
    months = position.figures[f"months.{unit}"]
    return bought + max(months.whole, 1) if months.known else None
