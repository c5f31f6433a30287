"""A quarter's statement. Its lines keep their inputs, so it can be worked out again when a figure changes."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal, TypeAlias

from eia_campaign.engine.changes import PRIVATE
from eia_campaign.engine.month import Month
from eia_campaign.engine.state import Table, by_key
from eia_campaign.engine.values import Amount, Record, round_half_up
from eia_campaign.rules.empires.figures import Figure

Step: TypeAlias = Literal["income", "spending", "note"]


def power_of(account: str) -> str:
    """Answers an account's power. An account is a power, or a power and a free state, such as france/holland."""
    return account.partition("/")[0]


def minor_of(account: str) -> str | None:
    return account.partition("/")[2] or None


def same_treasury(one: str, other: str) -> bool:
    """Answers whether two accounts share a treasury. A free state keeps its own under a new master."""
    return (minor_of(one) or one) == (minor_of(other) or other)


class Item(Record):
    key: str
    step: Step
    text: str
    rule: str = ""
    money: Amount = Decimal(0)
    manpower: Amount = Decimal(0)
    money_figure: str | None = None
    manpower_figure: str | None = None
    """If a figure is named, `money` or `manpower` is the number by which that figure is multiplied."""
    money_figures: tuple[str, ...] = ()
    """Figures that are added to the money, such as the value of each port."""
    override: str | None = None
    """The game master's reason, if he has overridden the amounts."""
    counterpart: str | None = None
    rule_key: str | None = None
    """A lasting key for a line whose `key` is only its number, which changes as other lines come and go."""

    @property
    def fixed_key(self) -> str:
        return self.rule_key or self.key

    @property
    def figure_keys(self) -> list[str]:
        return [key for key in (self.money_figure, self.manpower_figure, *self.money_figures) if key]

    @property
    def is_purchase(self) -> bool:
        return self.key.startswith("buy-")

    @property
    def is_trade(self) -> bool:
        return self.key.startswith("trade-")

    def is_called(self, key: str) -> bool:
        return key in (self.key, self.rule_key)

    def overridden(self, money: Decimal, manpower: Decimal, reason: str) -> "Item":
        fixed = {"money_figure": None, "manpower_figure": None, "money_figures": (), "override": reason}
        return self.model_copy(update={"money": money, "manpower": manpower, **fixed})

    def worked_out(self, figures: Mapping[str, Figure]) -> "Worked":
        amounts = [_times(self.money, self.money_figure, figures)]
        amounts += [_times(Decimal(1), key, figures) for key in self.money_figures]
        money = None if None in amounts else sum(filter(None, amounts), Decimal(0))
        manpower = _times(self.manpower, self.manpower_figure, figures)
        provisional = any(figures[key].provisional for key in self.figure_keys)
        return Worked(self, money, manpower, provisional)


def _times(amount: Decimal, key: str | None, figures: Mapping[str, Figure]) -> Decimal | None:
    """Multiplies an amount by a figure, if one is named. Answers None while that figure is unknown."""
    if not key:
        return amount
    return amount * figures[key].number if figures[key].known else None


@dataclass(frozen=True)
class Worked:
    """One line of a statement with its amounts worked out. An amount is None while its figure is unknown."""

    item: Item
    money: Decimal | None
    manpower: Decimal | None
    provisional: bool = False


@dataclass(frozen=True)
class Reckoning:
    """A whole statement with its amounts worked out."""

    lines: list[Worked]
    figures: dict[str, str]
    """The value of each figure that the statement uses. Empty means unknown."""

    def total(self, what: str, *steps: Step) -> Decimal:
        """Adds up "money" or "manpower" over these steps, or over all if none is named. Unknown amounts count as 0."""
        amounts = (getattr(line, what) for line in self.lines if not steps or line.item.step in steps)
        return sum((Decimal(amount or 0) for amount in amounts), Decimal(0))

    @property
    def complete(self) -> bool:
        return all(self.figures.values())

    @property
    def collected(self) -> Decimal:
        return self.total("money", "income")

    @property
    def raised(self) -> Decimal:
        return self.total("manpower", "income")

    @property
    def money(self) -> Decimal:
        return self.total("money", "income", "spending")

    @property
    def manpower(self) -> Decimal:
        return self.total("manpower", "income", "spending")


class Statement(Record):
    account: str
    month: Month
    items: tuple[Item, ...]
    loss_on: int = 0
    """Half the collection is lost unless the die beats this."""
    die: int | None = None
    posted: Amount | None = None
    """The money that has reached the treasury for this quarter. None while a figure is lacking."""

    def reckon(self, figures: Mapping[str, Figure]) -> Reckoning:
        used = {key: figures[key].value for item in self.items for key in item.figure_keys}
        lines = [item.worked_out(figures) for item in self.items]
        income = Reckoning([line for line in lines if line.item.step == "income"], used)
        rest = [line for line in lines if line.item.step != "income"]
        return Reckoning([*income.lines, *self._economic_loss(income), *rest], used)

    def _economic_loss(self, income: Reckoning) -> list[Worked]:
        if not self.loss_on:
            return []
        lost = self.die is not None and self.die <= self.loss_on
        share = "half" if lost else "nothing"
        rolled = f"a {self.die}, so {share} is lost" if self.die else "still to be rolled"
        item = Item(
            key="loss",
            step="income",
            text=f"Economic loss on {self.loss_on} or less: {rolled}",
            rule="Base game: the status track",
        )
        if not lost:
            return [Worked(item, Decimal(0), Decimal(0))]
        return [Worked(item, _half_lost(income.collected), _half_lost(income.raised))]


def _half_lost(total: Decimal) -> Decimal:
    """Answers the loss, as a negative amount, that leaves half of a total, rounded up."""
    return min(round_half_up(total / 2) - total, Decimal(0))


class Books(Record):
    """What the state keeps of an account's statements, which are themselves only in the log."""

    figures: dict[str, str] = {}
    unposted: int = 0
    collected: Amount | None = None
    revision: int = 0
    """A count that goes up with each filing, so that an earlier filing cannot be reversed under a later one."""
    money_closed: Month | None = None
    manpower_closed: Month | None = None
    """The last quarter before the game master set that total. No statement up to it can change the total any more."""

    def is_closed(self, statement: Statement) -> bool:
        return self.money_closed is not None and statement.month <= self.money_closed


# This table holds no rows: entries file their statements under it.
# A statement also tells of forces, so it stays private even where the group plays with open money.
STATEMENTS: Table[Statement] = Table(
    "sheets", Statement, topic=PRIVATE, powers=lambda key, row: (power_of(row.account),), indexed=True
)
BOOKS: Table[Books] = Table("books", Books, topic="money", powers=by_key)
