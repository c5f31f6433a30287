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
HEARTENED: Table[Month] = Table("heartened", Month, powers=by_key)  # when each last earned the point


@rule("nebo.gifts", title="Economic assistance", replaces=("base.gifts",))
class EconomicAssistance(Gifts):
    """Gifts are capped, a large one earns a point, and money cannot be passed on."""

    large: Annotated[Money, Setting("A gift is large from ($)", least=0)]
    points: int

    def give(self, turn: Turn, giver: str, to: str, amount: Decimal) -> None:
        earlier = [gift for gift in turn.state.rows(GIFTS).values() if gift.month == turn.month]
        for power, other_way in ((giver, {gift.to for gift in earlier}), (to, {gift.giver for gift in earlier})):
            if power in other_way:
                turn.forbid(f"{turn.name(power)} cannot both give and receive money in one month.", f"{self.source}.5")
        self._check_cap(turn, to, amount + sum(gift.amount for gift in earlier if gift.to == to))
        super().give(turn, giver, to, amount)
        turn.set(GIFTS, str(turn.seq), Gift(month=turn.month, giver=giver, to=to, amount=amount))
        total = amount + sum(gift.amount for gift in earlier if (gift.giver, gift.to) == (giver, to))
        if total >= self.large and turn.enemies(to) and turn.state.get(HEARTENED, to) != turn.month:
            turn.set(HEARTENED, to, turn.month)
            turn.shift_status(
                to, self.points, Why(f"a gift of {dollars(self.large)} or more in war", f"{self.source}.4")
            )

    def _check_cap(self, turn: Turn, to: str, received: Decimal) -> None:
        printed, books = turn.figures.get(f"home.{to}.money"), turn.state.get(BOOKS, to)
        gnp = books.collected if books else printed.number if printed and printed.known else None
        name, cite = turn.name(to), f"{self.source}.3"
        if gnp is None:
            turn.note(Why(f"{name}'s GNP is unknown, so the gift is allowed unchecked.", cite), powers=(to,))
        elif received > gnp:
            turn.forbid(f"{name} can receive at most its GNP in one month.", cite)

    def settle(self, turn: Turn) -> None:
        for key, gift in turn.state.rows(GIFTS).items():
            if gift.month != turn.month:
                turn.remove(GIFTS, key)
