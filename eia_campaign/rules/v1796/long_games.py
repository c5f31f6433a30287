"""Options for long games and cheap horses: the infantry limit (1796 §4.11.1), upkeep (§4.11.2), prices (§5.4)."""

import math
from collections import Counter
from collections.abc import Mapping
from decimal import Decimal
from typing import Annotated

from eia_campaign.engine.month import Month
from eia_campaign.engine.turn import Why
from eia_campaign.engine.words import dollars, listed
from eia_campaign.rules.base.forces.strength import units_of
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.statements import Item, minor_of, power_of
from eia_campaign.rules.empires.rule import Rule, rule
from eia_campaign.rules.empires.settings import Setting
from eia_campaign.rules.empires.turn import Turn
from eia_campaign.rules.v1796.militia import city_militia


@rule("1796.infantry-limit", title="The infantry limit")
class InfantryLimit(Rule):
    """Manpower caps a power's regular infantry."""

    before: Annotated[int, Setting("Infantry for each manpower, at first", least=0)]
    after: Annotated[int, Setting("And later", least=0)]
    changes: Annotated[Month, Setting("It changes in")]
    also_counts: Annotated[
        dict[str, str],
        Setting("Minors that a power's manpower includes", names="minor", key="power", value="Minor", dispensable=True),
    ] = {}
    """By power, the minor that its printed manpower includes."""
    without: Annotated[bool, Setting("Leave those minors out")] = False
    """Leaves those minors out."""

    def limit(self, position: Position, account: str) -> int | None:
        countries = [
            minor_of(account) or account,
            *([self.also_counts[account]] if account in self.also_counts and not self.without else []),
        ]
        figures = [position.figures.get(f"home.{country}.manpower") for country in countries]
        if not all(figure and figure.known for figure in figures):
            return None
        return sum(figure.whole for figure in figures if figure) * (
            self.before if position.month < self.changes else self.after
        )

    def on_the_sheet(self, position: Position, account: str, month: Month, items: list[Item]) -> list[Item]:
        limit = self.limit(position, account)
        text = (
            f"At most {limit} regular infantry"
            if limit is not None
            else "The infantry limit waits for the home manpower"
        )
        return [*items, Item(key="infantry-limit", step="note", text=text, rule=self.source)]

    def on_arrival(self, turn: Turn, account: str, factors: Counter[str]) -> Counter[str]:
        limit = self.limit(turn, account)
        if not factors["infantry"]:
            return factors
        if limit is None:
            turn.note(
                self.why("The infantry limit cannot be checked until the home manpower is entered."),
                topic="forces",
                powers=(power_of(account),),
            )
            return factors
        excess = min(max(units_of(turn, account)["infantry"] + factors["infantry"] - limit, 0), factors["infantry"])
        if excess:
            turn.note(
                self.why(f"{excess} infantry over the limit of {limit} arrive as militia."),
                topic="forces",
                powers=(power_of(account),),
            )
        return factors - Counter(infantry=excess) + Counter(militia=excess)


@rule("1796.factor-upkeep", title="Upkeep by the factor")
class FactorUpkeep(Rule):
    """Ships and troops cost money each quarter."""

    per_dollar: Annotated[dict[str, int], Setting("Upkeep", key="unit", value="Factors for $1", least=1)]
    dear_infantry: Annotated[
        dict[str, int],
        Setting("Powers whose infantry is dearer", key="power", value="Factors for $1", least=1, dispensable=True),
    ]

    def lines(self, country: str, units: Mapping[str, int]) -> dict[str, tuple[int, Why]]:
        """Each rounds up alone."""
        rates = self.per_dollar | {"infantry": self.dear_infantry.get(country, self.per_dollar["infantry"])}
        costs = {unit: math.ceil(units.get(unit, 0) / rate) for unit, rate in sorted(rates.items())}
        return {
            unit: (cost, self.why(f"{dollars(cost)} for {units[unit]} {unit}")) for unit, cost in costs.items() if cost
        }

    def on_the_sheet(self, position: Position, account: str, month: Month, items: list[Item]) -> list[Item]:
        lines = self.lines(
            account, units_of(position, account) + Counter(militia=city_militia(position, account))
        ).values()
        text = f"Upkeep of factors: {listed(why.text for _, why in lines) or 'none'}"
        item = Item(
            key="factor-upkeep",
            step="spending",
            text=text,
            rule=self.source,
            money=Decimal(-sum(cost for cost, _ in lines)),
        )
        at = next(number for number, each in enumerate(items) if each.key == "upkeep") + 1
        return [*items[:at], item, *items[at:]]


@rule("1796.cheap-cavalry", title="Cheap cavalry")
class CheapCavalry(Rule):
    """The price of cavalry follows its morale."""

    prices: Annotated[dict[int, int], Setting("Prices", key="morale", value="Price ($)", least=0)]
    """By morale."""

    def on_the_sheet(self, position: Position, account: str, month: Month, items: list[Item]) -> list[Item]:
        morale = int(position.morale(power_of(account), minor_of(account), "cavalry"))
        price = self.prices[min(max(morale, min(self.prices)), max(self.prices))]
        note = Item(
            key="cavalry-price",
            step="note",
            text=f"Cavalry of morale {morale} costs {dollars(price)}",
            rule=self.source,
        )
        cheap = [
            item.model_copy(update={"money": item.money * price, "money_figure": None, "rule": self.source})
            if item.key == "buy-cavalry"
            else item
            for item in items
        ]
        return [*cheap, note]
