"""Economic assistance (NEBO §4): a cap on gifts, a point for a large one, and no passing money on."""

from decimal import Decimal
from typing import Annotated

from eia_campaign.engine.month import Month
from eia_campaign.engine.state import Table, by_key
from eia_campaign.engine.turn import Why
from eia_campaign.engine.values import Money, Record
from eia_campaign.engine.words import dollars
from eia_campaign.rules.base.economy.gifts import Gifts
from eia_campaign.rules.empires.records.statements import BOOKS
from eia_campaign.rules.empires.rule import rule
from eia_campaign.rules.empires.settings import Setting
from eia_campaign.rules.empires.turn import Turn


class Gift(Record):
    month: Month
    giver: str
    to: str
    amount: Money


GIFTS: Table[Gift] = Table("gifts", Gift, topic="money", fleeting=True, powers=lambda key, row: (row.giver, row.to))
HEARTENED: Table[Month] = Table("heartened", Month, powers=by_key)  # when each power last earned the point of §4.4


def _this_month(turn: Turn) -> list[Gift]:
    return [gift for gift in turn.state.rows(GIFTS).values() if gift.month == turn.month]


def _gnp(turn: Turn, power: str) -> Decimal | None:
    """Answers what a power collected last quarter or, before its first, its printed income. None means unknown."""
    if books := turn.state.get(BOOKS, power):
        return books.collected
    printed = turn.figures.get(f"home.{power}.money")
    return printed.number if printed and printed.known else None


@rule("nebo.gifts", title="Economic assistance", replaces=("base.gifts",))
class EconomicAssistance(Gifts):
    """Gifts are capped, a large one earns a point, and money cannot be passed on."""

    large: Annotated[Money, Setting("A gift is large from ($)", least=0)]
    points: int

    def check_giver(self, turn: Turn, giver: str, amount: Decimal) -> None:
        if any(gift.to == giver for gift in _this_month(turn)):
            self._forbid_passing_on(turn, giver)
        super().check_giver(turn, giver, amount)

    def check_receiver(self, turn: Turn, to: str, amount: Decimal) -> None:
        earlier = _this_month(turn)
        if any(gift.giver == to for gift in earlier):
            self._forbid_passing_on(turn, to)
        self._check_cap(turn, to, amount + sum(gift.amount for gift in earlier if gift.to == to))

    def pay(self, turn: Turn, giver: str, to: str, amount: Decimal) -> None:
        super().pay(turn, giver, to, amount)
        turn.set(GIFTS, turn.free_key(GIFTS), Gift(month=turn.month, giver=giver, to=to, amount=amount))
        from_this_giver = sum(gift.amount for gift in _this_month(turn) if (gift.giver, gift.to) == (giver, to))
        if from_this_giver >= self.large:
            self._hearten(turn, to)

    def _forbid_passing_on(self, turn: Turn, power: str) -> None:
        turn.forbid(f"{turn.name(power)} cannot both give and receive money in one month.", f"{self.source}.5")

    def _hearten(self, turn: Turn, power: str) -> None:
        """Gives a power at war its point for a large gift, at most once in a month."""
        if turn.enemies(power) and turn.state.get(HEARTENED, power) != turn.month:
            turn.set(HEARTENED, power, turn.month)
            why = Why(f"a gift of {dollars(self.large)} or more in war", f"{self.source}.4")
            turn.shift_status(power, self.points, why)

    def _check_cap(self, turn: Turn, to: str, received: Decimal) -> None:
        gnp = _gnp(turn, to)
        name = turn.name(to)
        cite = f"{self.source}.3"
        if gnp is None:
            turn.note(Why(f"{name}'s GNP is unknown, so the gift is allowed unchecked.", cite), powers=(to,))
        elif received > gnp:
            turn.forbid(f"{name} can receive at most its GNP in one month.", cite)

    def settle(self, turn: Turn) -> None:
        for key, gift in turn.state.rows(GIFTS).items():
            if gift.month != turn.month:
                turn.remove(GIFTS, key)
