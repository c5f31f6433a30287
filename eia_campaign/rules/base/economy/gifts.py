"""Money given by one power to another. That it was given is public, and the amount is not."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import Field

from eia_campaign.engine.audiences import Viewer
from eia_campaign.engine.picks import ActingPower, AnyPower
from eia_campaign.engine.refusals import Malformed
from eia_campaign.engine.values import Money
from eia_campaign.engine.words import dollars
from eia_campaign.rules.base.calendar.phases import InItsPhase
from eia_campaign.rules.base.deals.promises import count_toward_subsidies, payments_due
from eia_campaign.rules.base.diplomacy.relations import two_different
from eia_campaign.rules.base.diplomacy.status import check_funds
from eia_campaign.rules.empires.facts import MoneyGiven
from eia_campaign.rules.empires.hooks.economy import AfterGift
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.rule import Rule, rule
from eia_campaign.rules.empires.tables import MONEY
from eia_campaign.rules.empires.turn import Turn


class Give(InItsPhase):
    """Give money to another power. Everyone learns of the gift, but not of the amount."""

    label = "Give money"
    kind = "money"
    for_players = True

    type: Literal["gift"] = "gift"
    giver: Annotated[ActingPower, Field(alias="from", title="From")]
    to: AnyPower
    amount: Money

    @classmethod
    def phases(cls, position: Position) -> Sequence[str]:
        return position.rule(Gifts).phases

    @classmethod
    def hindrance(cls, position: Position, viewer: Viewer) -> str:
        """A subsidy that is due can be paid in any phase, because a table may never step through the phases."""
        has_to_pay = any(promise.power in viewer.powers for promise, _ in payments_due(position))
        return "" if has_to_pay else super().hindrance(position, viewer)

    def check_phase(self, turn: Turn, rule: str) -> None:
        due = sum(owed for promise, owed in payments_due(turn) if (promise.power, promise.to) == (self.giver, self.to))
        hindrance = super().hindrance(turn, turn.sender)
        if hindrance and self.amount > due:
            turn.forbid(
                f"Only the {dollars(due)} that is due can be given now. {hindrance}" if due else hindrance, rule
            )

    def reads_secrets(self) -> bool:
        return True

    def run(self, turn: Turn) -> str:
        two_different(self.giver, self.to, "to")
        if self.amount <= 0:
            raise Malformed("A gift must be more than nothing.", field="amount")
        self.check_phase(turn, turn.rule(Gifts).source)
        turn.rule(Gifts).give(turn, self.giver, self.to, self.amount)
        count_toward_subsidies(turn, self.giver, self.to, self.amount)
        return turn.report(MoneyGiven(power=self.giver, to=self.to))


@rule("base.gifts", title="Gifts of money")
class Gifts(Rule):
    """One power may give money to another."""

    commands = (Give,)

    phases: tuple[str, ...]

    def give(self, turn: Turn, giver: str, to: str, amount: Decimal) -> None:
        self.check_receiver(turn, to, amount)
        self.check_giver(turn, giver, amount)
        self.pay(turn, giver, to, amount)

    def check_giver(self, turn: Turn, giver: str, amount: Decimal) -> None:
        """Forbids what the giver may not give. Each check reads one power's secrets, so a deal can ask them apart."""
        check_funds(turn, giver, amount)

    def check_receiver(self, turn: Turn, to: str, amount: Decimal) -> None:
        """Forbids what the receiver may not take."""

    def pay(self, turn: Turn, giver: str, to: str, amount: Decimal) -> None:
        why = self.why(f"{turn.name(giver)} gives {dollars(amount)} to {turn.name(to)}.")
        turn.transfer(MONEY, amount, why, payer=giver, payee=to)
        for each in turn.rules.having(AfterGift):
            each.after_gift(turn, giver, to, amount)
