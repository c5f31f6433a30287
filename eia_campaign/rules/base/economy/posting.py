"""Posting a quarter. One that lacks a figure is filed with its inputs and dice, and waits."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import partial
from typing import Annotated, Literal

from eia_campaign.engine.changes import PRIVATE, Change
from eia_campaign.engine.commands import Command
from eia_campaign.engine.month import Month
from eia_campaign.engine.refusals import Impossible
from eia_campaign.engine.turn import Why
from eia_campaign.engine.words import plain, signed_dollars
from eia_campaign.rules.base.calendar.months import DECEMBER, Months
from eia_campaign.rules.base.diplomacy.status import UNCOUNTED
from eia_campaign.rules.base.economy.alerts import due_alerts, record_alerts
from eia_campaign.rules.base.economy.commands import Buy, Manipulate, OverrideLine, SetProvince, SetTrade
from eia_campaign.rules.base.economy.gold import GoldConvoy
from eia_campaign.rules.base.economy.levy import raise_levies
from eia_campaign.rules.base.economy.overrides import remember_numbered_lines
from eia_campaign.rules.base.economy.plan import (
    ARRIVES_AS,
    COUNTERS,
    PLANS,
    POSTED,
    PROVINCES,
    RECENT_GIFTS,
    TRADE,
    Gift,
    Plan,
    plan_of,
)
from eia_campaign.rules.base.economy.questions import AnswerQuarter
from eia_campaign.rules.base.economy.rebooking import rebook
from eia_campaign.rules.base.economy.statement import draw_up, loss_on
from eia_campaign.rules.base.forces.arrivals import Arrivals
from eia_campaign.rules.base.geography.provinces import lacks_values
from eia_campaign.rules.base.peace.reparations import Reparations
from eia_campaign.rules.empires.picks import accounts
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.armies import ARRIVALS, Arrival
from eia_campaign.rules.empires.records.statements import (
    BOOKS,
    STATEMENTS,
    Books,
    Reckoning,
    Statement,
    minor_of,
    power_of,
)
from eia_campaign.rules.empires.rule import Answer, Due, Event, Rule, rule
from eia_campaign.rules.empires.rulebook import Rulebook
from eia_campaign.rules.empires.settings import Setting
from eia_campaign.rules.empires.tables import FORCES, MANPOWER, MONEY
from eia_campaign.rules.empires.turn import Turn
from eia_campaign.rules.empires.units import spelled


def check_unposted(turn: Turn) -> None:
    source = turn.rule(Quarters).source
    if not turn.rule(Months).ends_quarter(turn.month):
        raise Impossible("This month has no economic phase.", rule=source)
    if turn.state.get(POSTED, "last") == turn.month:
        raise Impossible("This quarter has been posted.", rule=source)


def roll_for_the_quarter(turn: Turn) -> bool:
    """Rolls for the gold convoy and for economic loss, as far as that is still to do. Answers whether any was."""
    quarters = turn.find(Quarters)
    if not quarters or turn.state.get(POSTED, "last") == turn.month:
        return False
    convoy = turn.find(GoldConvoy)
    sailed = bool(convoy and convoy.sail(turn))
    rolled = quarters.roll_losses(turn)
    return bool(sailed or rolled)


class RollLosses(Command):
    """Roll for each power that risks an economic loss, so that its player knows what he can spend."""

    label = "Roll for economic loss"
    kind = "money"

    type: Literal["quarter.roll"] = "quarter.roll"

    def run(self, turn: Turn) -> str:
        check_unposted(turn)
        if not roll_for_the_quarter(turn):
            raise Impossible("Nobody has that roll to make.")
        return "The rolls for economic loss"


class PostQuarter(Command):
    """Post every statement at once. Ending the month does this too."""

    label = "Post the quarter"
    kind = "money"

    type: Literal["quarter.post"] = "quarter.post"

    def run(self, turn: Turn) -> str:
        check_unposted(turn)
        turn.rule(Quarters).post(turn)
        return f"The quarter of {turn.month.name} is posted"


@rule("base.quarters", title="The quarter's accounts", essential=True, needs=("base.arrivals", "base.reparations"))
class Quarters(Rule):
    """Each quarter a power collects its income, and pays for upkeep and purchases."""

    commands = (AnswerQuarter, Buy, SetTrade, Manipulate, OverrideLine, SetProvince, RollLosses, PostQuarter)
    reports = (PLANS, TRADE, PROVINCES, BOOKS)

    saves_manpower: Annotated[
        tuple[str, ...], Setting("Powers that may save manpower", names="power", dispensable=True)
    ]

    def roll_losses(self, turn: Turn) -> list[str]:
        """Rolls for each power that risks an economic loss and has not rolled yet, and answers those powers."""
        at_risk = [power for power in turn.rulebook.power if loss_on(turn, power) and not plan_of(turn, power).die]
        for power in at_risk:
            die = turn.roll(f"loss-{power}", 1, f"{turn.name(power)}'s economic loss", power=power).total
            turn.set(PLANS, power, plan_of(turn, power).model_copy(update={"die": die}))
        return at_risk

    def month_closes(self, turn: Turn) -> None:
        if turn.rule(Months).ends_quarter(turn.month) and turn.state.get(POSTED, "last") != turn.month:
            self.post(turn)
        if turn.month.number == DECEMBER:
            raise_levies(turn)

    def post(self, turn: Turn) -> None:
        if convoy := turn.find(GoldConvoy):
            convoy.sail(turn)
        self.roll_losses(turn)
        # All are drawn up first, since posting one may change what another would show.
        statements = [draw_up(turn, account, turn.month) for account in accounts(turn)]
        for statement in statements:
            self._book(turn, statement)
            self._carry_out(turn, statement.account)
        turn.rule(Reparations).pay_what_is_due(turn)
        for key in turn.state.rows(RECENT_GIFTS):
            turn.remove(RECENT_GIFTS, key)
        turn.set(POSTED, "last", turn.month)

    def _book(self, turn: Turn, statement: Statement) -> None:
        """Files a statement and brings its account's books up to date. It is paid only if no figure is lacking."""
        account = statement.account
        reckoning = statement.reckon(turn.figures)
        books = turn.state.get(BOOKS, account) or Books()
        if reckoning.complete:
            self._pay(turn, statement, reckoning)
            statement = statement.model_copy(update={"posted": reckoning.money})
        turn.file(STATEMENTS, account, statement)
        update = {
            # A figure's older value stays on record until the difference has been offered.
            "figures": reckoning.figures | books.figures,
            "unposted": books.unposted if reckoning.complete else books.unposted + 1,
            "collected": reckoning.collected if reckoning.complete else None,
            "revision": books.revision + 1,
        }
        turn.set(BOOKS, account, books.model_copy(update=update))

    def _pay(self, turn: Turn, statement: Statement, reckoning: Reckoning) -> None:
        account = statement.account
        provisional = any(line.provisional for line in reckoning.lines)
        turn.collect(account, reckoning.money, Why(f"the quarter of {statement.month.name}", self.source, provisional))
        if reckoning.manpower < 0:
            why = self.why(f"{turn.name(account)} has used {plain(-reckoning.manpower)} manpower more than it has.")
            turn.note(why, topic=PRIVATE, powers=(power_of(account),))
        if account in self.saves_manpower:
            turn.set(MANPOWER, account, max(int(reckoning.manpower), 0))

    def _carry_out(self, turn: Turn, account: str) -> None:
        """Orders what an account has bought, applies its manipulation, and starts its plan for the next quarter."""
        plan = plan_of(turn, account)
        for unit, count in sorted(plan.purchases.items()):
            if unit in COUNTERS:
                self._order_counters(turn, account, unit, count)
            else:
                turn.rule(Arrivals).order(turn, account, unit, count)
        if plan.manipulating:
            turn.shift_status(account, plan.manipulating.points, self.why("economic manipulation"))
        carried = Plan(fleets_at_sea=plan.fleets_at_sea, manipulating=plan.manipulation)
        if carried == Plan():
            turn.remove(PLANS, account)
        else:
            turn.set(PLANS, account, carried)

    def _order_counters(self, turn: Turn, account: str, unit: str, count: int) -> None:
        arrival = Arrival(account=account, month=turn.month + 1, factors={ARRIVES_AS[unit]: count})
        why = self.why(f"{turn.name(account)} will get {spelled(arrival.factors)} in {arrival.month.name}.")
        turn.set(ARRIVALS, f"{turn.seq}-{account}-{unit}", arrival, why)

    def after_gift(self, turn: Turn, giver: str, to: str, amount: Decimal) -> None:
        turn.set(RECENT_GIFTS, turn.free_key(RECENT_GIFTS), Gift(giver=giver, to=to, amount=amount))

    def settle(self, turn: Turn) -> None:
        remember_numbered_lines(turn)
        self._follow_free_states(turn)
        record_alerts(turn)

    def rebook(self, turn: Turn, account: str, old: list[Statement], new: list[Statement]) -> None:
        rebook(turn, self, account, old, new, saves_manpower=account in self.saves_manpower)

    def after_amendment(self, turn: Turn, old: Rulebook, as_of: Month) -> None:
        if any(row.rule == PaperQuarters.id for row in old.rules):
            for power in turn.rulebook.power:
                turn.set(UNCOUNTED, power, True)
            turn.note(self.why("The treasuries were kept on paper, so the game master is asked for them."))

    def before_reversal(self, turn: Turn, changes: Sequence[Change]) -> None:
        for change in changes:
            if change.table == POSTED.name and POSTED.read(change.after) != turn.month:
                raise Impossible(
                    "That quarter's month is over, so it could not be posted again. Correct its statements, or rewind.",
                    rule=self.source,
                )

    def _follow_free_states(self, turn: Turn) -> None:
        """Moves a free state's treasury with it to a new master, and dissolves it if the state stops being free."""
        kept = {minor_of(account): account for account in accounts(turn) if minor_of(account)}
        for account in kept.values():
            if turn.state.get(MONEY, account) is None:
                turn.transfer(MONEY, Decimal(0), Why(), payee=account)
        for account, money in turn.state.rows(MONEY).items():
            if minor_of(account) and account not in kept.values():
                self._hand_on(turn, account, kept.get(minor_of(account), ""), money)

    def _hand_on(self, turn: Turn, account: str, heir: str, money: Decimal) -> None:
        """Moves an account's money, books and arrivals to its heir. With no heir they are lost."""
        fate = "changes hands" if heir else "is dissolved"
        why = self.why(f"{turn.name(account)}'s treasury {fate}.")
        if money:
            turn.transfer(MONEY, money, why, payer=account, payee=heir)
        turn.remove(MONEY, account)
        for table in (BOOKS.name, PLANS.name, FORCES.name):
            if heir:
                turn.store(table, heir, turn.state.stored(table, account))
            turn.store(table, account, None)
        for key, arrival in turn.state.rows(ARRIVALS).items():
            if arrival.account != account:
                continue
            if heir:
                turn.set(ARRIVALS, key, arrival.model_copy(update={"account": heir}))
            else:
                turn.remove(ARRIVALS, key)

    def due(self, position: Position) -> Iterator[Due]:
        yield from due_alerts(position)
        yield from _values_due(position)


def _values_due(position: Position) -> Iterator[Due]:
    """Asks the game master what a ceded province is worth. No quarter waits for his answer."""
    for key, province in position.state.rows(PROVINCES).items():
        if lacks_values(position, province):
            why = Why(f"{province.name} is ceded, and moves no income until its money and manpower are entered.")
            fields = {"name": province.name, "home": province.home, "fate": "ceded", "holder": province.holder}
            yield Due(f"province/{key}", why, (), [Answer(SetProvince, fields, text="Enter its values")])


def adjustments(position: Position, power: str, month: Month) -> list[Why]:
    """Lists the lines of a statement that do not come from the base game, for a group that does its sums on paper."""
    lines = []
    for item in draw_up(position, power, month).items:
        if not item.rule or item.rule.startswith("Base game"):
            continue
        text = item.text
        if item.money and not item.money_figure:
            text += f": {signed_dollars(item.money)}"
        lines.append(Why(text, item.rule))
    return lines


@rule("base.paper-quarters", title="Accounts kept on paper", replaces=("base.quarters",))
class PaperQuarters(Rule):
    """The quarter passes without the site keeping treasuries."""

    abolishes = ("treasuries",)

    def month_closes(self, turn: Turn) -> None:
        if turn.month.number == DECEMBER:
            raise_levies(turn)

    def events(self, position: Position, first: Month, last: Month) -> Iterator[Event]:
        for month in first.through(last):
            if position.rule(Months).ends_quarter(month):
                why = self.why("The quarter's adjustments and limits are given out.")
                yield Event(month, why, fire=partial(self._tell, month))

    @staticmethod
    def _tell(month: Month, turn: Turn) -> None:
        for power in turn.rulebook.power:
            for line in adjustments(turn, power, month):
                why = Why(f"{turn.name(power)}, this quarter: {line.text}", line.rule)
                turn.note(why, topic=PRIVATE, powers=(power,))
