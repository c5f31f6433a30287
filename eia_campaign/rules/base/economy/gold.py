"""Spain's gold convoy: one roll a year, made worse by war with the naval powers."""

from collections.abc import Iterator
from decimal import Decimal
from functools import partial
from typing import Annotated

from eia_campaign.engine.month import Month
from eia_campaign.engine.state import Table, by_key
from eia_campaign.engine.values import Record
from eia_campaign.engine.words import listed, plain, signed
from eia_campaign.rules.base.economy.trade import colonial_collector
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.statements import Item
from eia_campaign.rules.empires.rule import Rule, rule
from eia_campaign.rules.empires.settings import Setting
from eia_campaign.rules.empires.turn import Turn

WORST = 1
BEST = 6


class Convoy(Record):
    month: Month
    score: int


CONVOYS: Table[Convoy] = Table("convoys", Convoy, powers=by_key, kind="money")


@rule("base.gold-convoy", title="The gold convoy")
class GoldConvoy(Rule):
    """One roll a year brings Spain gold from the Americas."""

    rolls = {"gold-convoy": 1}

    power: str
    month: Annotated[int, Setting("Paid in", names="month")]

    def score_in(self, position: Position, month: Month) -> int | None:
        convoy = position.state.get(CONVOYS, self.power)
        return convoy.score if convoy and convoy.month == month else None

    def phase_ends(self, turn: Turn, phase: str) -> None:
        if phase == "land":  # so that Spain knows what it can spend in the economic phase
            self.sail(turn)

    def sail(self, turn: Turn) -> bool:
        """Makes the roll if it is due, and answers whether it was."""
        if turn.month.number != self.month or self.score_in(turn, turn.month) or not turn.keeps_money:
            return False
        name = turn.name(self.power)
        die = turn.roll("gold-convoy", 1, f"{name}'s gold convoy", power=self.power).total
        modifiers = dict(self._modifiers(turn))
        score = min(max(die + sum(modifiers.values()), WORST), BEST)
        told = [f"a roll of {die}"]
        told += [f"{signed(points)} for war with {turn.name(enemy)}" for enemy, points in modifiers.items()]
        why = self.why(f"{name}'s gold convoy scores {plain(score)}: {listed(told)}.")
        turn.set(CONVOYS, self.power, Convoy(month=turn.month, score=score), why)
        return True

    def _modifiers(self, position: Position) -> Iterator[tuple[str, int]]:
        for enemy in position.enemies(self.power):
            if figure := position.figures.get(f"gold.{self.power}.war.{enemy}"):
                yield enemy, figure.whole

    def on_the_sheet(self, position: Position, account: str, month: Month, items: list[Item]) -> list[Item]:
        collector = colonial_collector(position, self.power)
        if month.number != self.month or account not in (self.power, collector):
            return items
        convoy = f"{position.name(self.power)}'s gold convoy"
        score = self.score_in(position, month)
        line = partial(Item, key="gold", step="income", rule=self.source)
        if account != collector:
            item = line(text=f"{convoy}: a peace gives it to {position.name(collector)}")
        elif score:
            figure = f"gold.{self.power}.{score}"
            item = line(text=f"{convoy}, on a score of {score}", money=Decimal(1), money_figure=figure)
        else:
            item = line(text=f"{convoy}: still to be rolled")
        return [*items, item]
