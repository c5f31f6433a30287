"""What a deal leaves to be done later. The site reminds the parties, and never enforces any of it."""

from collections.abc import Iterator
from decimal import Decimal

from eia_campaign.engine.changes import PRIVATE
from eia_campaign.engine.month import Month
from eia_campaign.engine.state import Table
from eia_campaign.engine.turn import Why
from eia_campaign.engine.values import Amount, Record
from eia_campaign.engine.words import counted, dollars
from eia_campaign.rules.base.calendar.months import Months
from eia_campaign.rules.base.deals.facts import Outcome, PromiseSettled
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.turn import Turn

MONTHS_OF_GRACE = 3  # for which a promise or a payment stays listed after its month


class Promise(Record):
    """A promise in words, or a subsidy with the payments that are left. It leaves the state when nothing is owed."""

    deal: str
    power: str
    to: str
    due: Month
    """When it falls due, or when the next payment does."""
    text: str | None = None
    amount: Amount | None = None
    """Each payment of a subsidy."""
    payments: int = 1
    """How many are left, with the next."""
    paid: Amount = Decimal(0)
    """What has been given toward the next payment."""
    at_war: bool = False
    """Whether the two are at war already. Only a new war ends a promise."""

    @property
    def owed(self) -> Decimal:
        """What is left of the next payment."""
        return (self.amount or 0) - self.paid

    def is_due(self, position: Position) -> bool:
        return self.due <= position.month

    def told(self, position: Position) -> str:
        """Says what is owed next, as a sentence."""
        power = position.name(self.power)
        to = position.name(self.to)
        if not self.amount:
            return f"{power} has promised {to}, by {self.due.name}: “{self.text}”"
        text = f"{power} has promised {to} {dollars(self.owed)} in {self.due.name}"
        if self.payments > 1:
            text += f", and then {counted(self.payments - 1, 'more payment')} of {dollars(self.amount)}"
        return f"{text}."


PROMISES: Table[Promise] = Table(
    "promises",
    Promise,
    topic=PRIVATE,
    powers=lambda key, row: (row.power, row.to),
    kind="diplomacy",
    latest_wins=True,
    indexed=True,
)


def make_promise(
    turn: Turn,
    deal: str,
    power: str,
    to: str,
    due: Month,
    *,
    text: str | None = None,
    amount: Decimal | None = None,
    payments: int = 1,
) -> None:
    at_war = turn.at_war(power, to)
    promise = Promise(
        deal=deal, power=power, to=to, due=due, text=text, amount=amount, payments=payments, at_war=at_war
    )
    turn.set(PROMISES, turn.free_key(PROMISES), promise, Why(promise.told(turn)))


def settle_promise(turn: Turn, key: str, outcome: Outcome, *, for_good: bool = False, says: str = "") -> str:
    """Records how a promise or its next payment came out, and answers that in words. `says` is who reports it."""
    promise = turn.state[PROMISES, key]
    news = PromiseSettled(
        deal=promise.deal, power=promise.power, to=promise.to, outcome=outcome, payment=bool(promise.amount)
    )
    what = f"{dollars(promise.amount)} for {promise.due.name}" if promise.amount else f"“{promise.text}”"
    text = news.told(turn)
    if says:
        text += f", says {turn.name(says)}"
    text += f" ({what})."
    if promise.payments > 1 and not for_good:
        due = turn.rule(Months).next_quarter_end(promise.due + 1)
        rest = promise.model_copy(update={"due": due, "payments": promise.payments - 1, "paid": Decimal(0)})
        turn.set(PROMISES, key, rest, Why(text, fact=news))
    else:
        turn.remove(PROMISES, key, Why(f"{text} No more is owed." if promise.amount else text, fact=news))
    return news.told(turn)


def payments_due(position: Position) -> Iterator[tuple[Promise, Decimal]]:
    """Lists the subsidies that are due, each with all that is owed on it by now."""
    for promise in position.state.rows(PROMISES).values():
        if promise.amount and promise.is_due(position):
            quarters = sum(map(position.rule(Months).ends_quarter, promise.due.through(position.month)))
            yield promise, promise.amount * min(quarters, promise.payments) - promise.paid


def count_toward_subsidies(turn: Turn, giver: str, to: str, amount: Decimal) -> None:
    """Counts a gift toward the payments that are due, oldest first. So to outsiders a payment is a gift like any."""
    while amount:
        owed = [
            (promise.due, key)
            for key, promise in turn.state.rows(PROMISES).items()
            if promise.amount and (promise.power, promise.to) == (giver, to) and promise.is_due(turn)
        ]
        if not owed:
            return
        _, key = min(owed)
        promise = turn.state[PROMISES, key]
        if amount < promise.owed:
            rest = promise.model_copy(update={"paid": promise.paid + amount})
            why = Why(f"{dollars(rest.owed)} of the subsidy for {rest.due.name} is still owed.")
            turn.set(PROMISES, key, rest, why)
            return
        amount -= promise.owed
        settle_promise(turn, key, "kept")


def follow_promises(turn: Turn) -> None:
    """Ends the promises between new enemies, and lets go of what has been overdue for too long."""
    for key, promise in turn.state.rows(PROMISES).items():
        at_war = turn.at_war(promise.power, promise.to)
        if at_war and not promise.at_war:
            settle_promise(turn, key, "war", for_good=True)
            continue
        turn.set(PROMISES, key, promise.model_copy(update={"at_war": at_war}))
        if turn.month - promise.due > MONTHS_OF_GRACE:
            settle_promise(turn, key, "missed")
