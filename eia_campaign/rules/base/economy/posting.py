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
from eia_campaign.rules.base.calendar.months import Months
from eia_campaign.rules.base.diplomacy.status import UNCOUNTED
from eia_campaign.rules.base.economy.alerts import due_alerts, record_alerts
from eia_campaign.rules.base.economy.commands import Buy, Manipulate, OverrideLine, SetProvince, SetTrade
from eia_campaign.rules.base.economy.gold import GoldConvoy
from eia_campaign.rules.base.economy.overrides import remember_numbered_lines
from eia_campaign.rules.base.economy.plan import PLANS, POSTED, PROVINCES, RECENT_GIFTS, TRADE, Gift, Plan, plan_of
from eia_campaign.rules.base.economy.questions import AnswerQuarter
from eia_campaign.rules.base.economy.rebooking import rebook
from eia_campaign.rules.base.economy.statement import draw_up
from eia_campaign.rules.base.forces.arrivals import Arrivals
from eia_campaign.rules.base.peace.reparations import Reparations
from eia_campaign.rules.empires.picks import accounts
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.armies import ARRIVALS
from eia_campaign.rules.empires.records.statements import BOOKS, STATEMENTS, Books, Statement, minor_of, power_of
from eia_campaign.rules.empires.rule import Due, Event, Rule, rule
from eia_campaign.rules.empires.rulebook import Rulebook
from eia_campaign.rules.empires.settings import Setting
from eia_campaign.rules.empires.tables import FORCES, MANPOWER, MONEY
from eia_campaign.rules.empires.turn import Turn


def check_unposted(turn: Turn) -> None:
    source = turn.rule(Quarters).source
    if not turn.rule(Months).ends_quarter(turn.month):
        raise Impossible("This month has no economic phase.", rule=source)
    if turn.state.get(POSTED, "last") == turn.month:
        raise Impossible("This quarter has been posted.", rule=source)


class RollLosses(Command):
    """Roll for each power that risks an economic loss, so that its player knows what he can spend."""

    label = "Roll for economic loss"
    kind = "money"

    type: Literal["quarter.roll"] = "quarter.roll"

    def run(self, turn: Turn) -> str:
        check_unposted(turn)
        convoy = turn.find(GoldConvoy)
        sailed = bool(convoy and convoy.sail(turn))
        if not turn.rule(Quarters).roll_losses(turn) and not sailed:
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
        squares = {power: turn.square(power) for power in turn.rulebook.power}
        at_risk = [
            power
            for power, square in squares.items()
            if square.figure("loss").row[square.number - 1] and not plan_of(turn, power).die
        ]
        for power in at_risk:
            die = turn.roll(f"loss-{power}", 1, f"{turn.name(power)}'s economic loss", power=power).total
            turn.set(PLANS, power, plan_of(turn, power).model_copy(update={"die": die}))
        return at_risk

    def month_closes(self, turn: Turn) -> None:
        if turn.rule(Months).ends_quarter(turn.month) and turn.state.get(POSTED, "last") != turn.month:
            self.post(turn)

    def post(self, turn: Turn) -> None:
        if convoy := turn.find(GoldConvoy):
            convoy.sail(turn)
        self.roll_losses(turn)
        for statement in [draw_up(turn, account, turn.month) for account in accounts(turn)]:
            self._book(turn, statement)
            self._carry_out(turn, statement.account)
        turn.rule(Reparations).pay_what_is_due(turn)
        for key in turn.state.rows(RECENT_GIFTS):
            turn.remove(RECENT_GIFTS, key)
        turn.set(POSTED, "last", turn.month)

    def _book(self, turn: Turn, statement: Statement) -> None:
        account, reckoning = statement.account, statement.reckon(turn.figures)
        books = turn.state.get(BOOKS, account) or Books()
        if reckoning.complete:
            statement = statement.model_copy(update={"posted": reckoning.money})
            provisional = any(line.provisional for line in reckoning.lines)
            turn.collect(
                account, reckoning.money, Why(f"the quarter of {statement.month.name}", self.source, provisional)
            )
            if reckoning.manpower < 0:
                short = self.why(
                    f"{turn.name(account)} has used {plain(-reckoning.manpower)} manpower more than it has."
                )
                turn.note(short, topic=PRIVATE, powers=(power_of(account),))
            if account in self.saves_manpower:
                turn.set(MANPOWER, account, max(int(reckoning.manpower), 0))
        turn.file(STATEMENTS, account, statement)
        # An older value stays on record until the difference has been offered.
        update = {
            "figures": reckoning.figures | books.figures,
            "unposted": books.unposted + (not reckoning.complete),
            "collected": reckoning.collected if reckoning.complete else None,
            "revision": books.revision + 1,
        }
        turn.set(BOOKS, account, books.model_copy(update=update))

    def _carry_out(self, turn: Turn, account: str) -> None:
        plan = plan_of(turn, account)
        for unit, count in sorted(plan.purchases.items()):
            if unit == "counter":
                new = self.why(f"{turn.name(account)} has paid for new counters. Add them to its forces, for upkeep.")
                turn.note(new, topic=PRIVATE, powers=(power_of(account),))
            else:
                turn.rule(Arrivals).order(turn, account, unit, count)
        if plan.manipulating:
            turn.shift_status(account, plan.manipulating.points, self.why("economic manipulation"))
        carried = Plan(fleets_at_sea=plan.fleets_at_sea, manipulating=plan.manipulation)
        turn.store(PLANS.name, account, None if carried == Plan() else PLANS.write(carried))

    def after_gift(self, turn: Turn, giver: str, to: str, amount: Decimal) -> None:
        turn.set(RECENT_GIFTS, str(turn.seq), Gift(giver=giver, to=to, amount=amount))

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
        """A free state's treasury goes with it to a new master, and is lost if it stops being free."""
        kept = {minor_of(account): account for account in accounts(turn) if minor_of(account)}
        for account in kept.values():
            if turn.state.get(MONEY, account) is None:
                turn.transfer(MONEY, Decimal(0), Why(), payee=account)
        for account, money in turn.state.rows(MONEY).items():
            if minor_of(account) and account not in kept.values():
                self._hand_on(turn, account, kept.get(minor_of(account), ""), money)

    def _hand_on(self, turn: Turn, account: str, heir: str, money: Decimal) -> None:
        why = self.why(f"{turn.name(account)}'s treasury {'changes hands' if heir else 'is dissolved'}.")
        if money:
            turn.transfer(MONEY, money, why, payer=account, payee=heir)
        turn.remove(MONEY, account)
        for table in (BOOKS.name, PLANS.name, FORCES.name):
            if heir:
                turn.store(table, heir, turn.state.stored(table, account))
            turn.store(table, account, None)
        for key, arrival in turn.state.rows(ARRIVALS).items():
            if arrival.account == account:
                turn.store(
                    ARRIVALS.name, key, ARRIVALS.write(arrival.model_copy(update={"account": heir})) if heir else None
                )

    def due(self, position: Position) -> Iterator[Due]:
        return due_alerts(position)


def adjustments(position: Position, power: str, month: Month) -> list[Why]:
    """What a group that does its sums on paper must still be told."""
    special = [
        item for item in draw_up(position, power, month).items if item.rule and not item.rule.startswith("Base game")
    ]
    return [
        Why(
            item.text if item.money_figure or not item.money else f"{item.text}: {signed_dollars(item.money)}",
            item.rule,
        )
        for item in special
    ]


@rule("base.paper-quarters", title="Accounts kept on paper", replaces=("base.quarters",))
class PaperQuarters(Rule):
    """The quarter passes without the site keeping treasuries."""

    abolishes = ("treasuries",)

    def events(self, position: Position, first: Month, last: Month) -> Iterator[Event]:
        for month in first.through(last):
            if position.rule(Months).ends_quarter(month):
                yield Event(
                    month,
                    self.why("The quarter's adjustments and limits are given out."),
                    fire=partial(self._tell, month),
                )

    @staticmethod
    def _tell(month: Month, turn: Turn) -> None:
        for power in turn.rulebook.power:
            for why in adjustments(turn, power, month):
                turn.note(
                    Why(f"{turn.name(power)}, this quarter: {why.text}", why.rule), topic=PRIVATE, powers=(power,)
                )
