"""The hooks into the quarter, and gifts of money."""

from decimal import Decimal
from typing import Protocol, runtime_checkable

from eia_campaign.engine.month import Month
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.statements import Item, Statement
from eia_campaign.rules.empires.turn import Turn


@runtime_checkable
class OnTheStatement(Protocol):
    def on_the_sheet(self, position: Position, account: str, month: Month, items: list[Item]) -> list[Item]:
        """Answers the lines of a quarter's statement, with any that the rule adds or alters."""


@runtime_checkable
class AfterGift(Protocol):
    def after_gift(self, turn: Turn, giver: str, to: str, amount: Decimal) -> None:
        """Acts after a gift, once the money has moved."""


@runtime_checkable
class KeepsBooks(Protocol):
    def rebook(self, turn: Turn, account: str, old: list[Statement], new: list[Statement]) -> None:
        """Brings a treasury into line with its past statements.

        `old` has them as they were filed, and `new` as they should be. Both lists begin with the oldest.
        """
