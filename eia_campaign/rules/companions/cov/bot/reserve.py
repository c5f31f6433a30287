"""Strategic movement: France places last, from a reserve in Paris and from armies that are left in peace."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Literal

from pydantic import Field

from eia_campaign.engine.buttons import Button
from eia_campaign.engine.words import counted, listed, signed
from eia_campaign.rules.companions.aid import aid
from eia_campaign.rules.companions.cov.bot.armies import ARMIES, GRANDE_ARMEE, WAR_OF_1812, Armies, Army, armies
from eia_campaign.rules.companions.cov.bot.steps import Count, Prompt, Step, restock, stock
from eia_campaign.rules.companions.cov.replacements import Replacements
from eia_campaign.rules.companions.panels import Panel
from eia_campaign.rules.companions.turn import Position, Turn
from eia_campaign.rules.companions.turns import TableCommand

ALLIES_MOVE = "Now each Ally may move one or two units, and Britain any fleets. Then correct the armies that they face."


def by_lot(turn: Turn, among: Sequence[Army]) -> Army:
    """Picks one of the armies with dice, each with the same chance.

    The dice are read as the digits of a number in base 6. A result that would favour the first few is rolled again.
    """
    odds = f"Counting round from 1: {listed(army.name for army in among)}."
    while True:
        result = 0
        possible = 1
        while possible < len(among):
            die = turn.roll("reserve", 1, "A unit of the reserve", odds).total
            result = 6 * result + die - 1
            possible *= 6
        fair = possible - possible % len(among)
        if result < fair:
            return among[result % len(among)]


class Movement:
    """One turn's strategic movement, worked out on a copy of the armies."""

    def __init__(self, rule: "Reserve", odds: Armies, french: Sequence[Army], reserve: int) -> None:
        self.rule = rule
        self.odds = odds
        self.reserve = reserve
        self.armies = {army.key: army for army in french}
        self.lines: list[str] = []

    def make(self, transfers: int, lot: Callable[[Sequence[Army]], Army]) -> None:
        """Places the reserve by the article's priorities. At most `transfers` units leave armies with no battle."""
        for army in list(self.armies.values()):
            self._send(army.key, 1 - army.units, "as it had none")
        least = self.rule.grande_armee
        self._send(GRANDE_ARMEE, least - self.armies[GRANDE_ARMEE].units, f"towards its minimum of {least}")
        for army in self.odds.defending_key_spaces(self.armies.values()):
            self._send(army.key, self.odds.overkill - self.odds.lead(army), f"to defend {army.space.title()}")
            transfers -= self._draw(army.key, transfers)
        self._scatter(lot)
        for army in self.armies.values():
            if army.fights and not self.odds.wants(army):
                lead = signed(self.odds.lead(army))
                self.lines.append(f"No overkill: {army.name} leads by {lead}, and needs no more.")
        if self.armies[GRANDE_ARMEE].fights:
            self._send(GRANDE_ARMEE, self.reserve, "all the same, as no other battle needs any")
        if self.reserve:
            self.lines.append(f"The reserve keeps {counted(self.reserve, 'unit')} that no battle needs.")

    def _add(self, key: str, units: int) -> None:
        self.armies[key] = self.armies[key].but(units=self.armies[key].units + units)

    def _send(self, key: str, wanted: int, cause: str) -> None:
        """Gives an army the units that it wants from the reserve, as far as that goes."""
        units = min(wanted, self.reserve)
        if units > 0:
            self._add(key, units)
            self.reserve -= units
            self.lines.append(f"{self.armies[key].name} gets {counted(units, 'unit')} from the reserve, {cause}.")

    def _spare(self, army: Army) -> int:
        """Counts the units that an army could give to another."""
        if army.battle != "none":
            return 0
        keeps = self.rule.grande_armee if army.key == GRANDE_ARMEE else 1
        return army.units - keeps

    def _draw(self, key: str, most: int) -> int:
        """Reinforces an army, a unit at a time, from whichever has most to spare. Answers how many moved."""
        drawn: Counter[str] = Counter()
        while drawn.total() < most and self.odds.wants(self.armies[key]):
            giver = max(self.armies.values(), key=self._spare)
            if self._spare(giver) <= 0:
                break
            self._add(giver.key, -1)
            self._add(key, 1)
            drawn[giver.name] += 1
        self.lines += [
            f"{self.armies[key].name} draws {counted(units, 'unit')} from {name}, which has no battle."
            for name, units in drawn.items()
        ]
        return drawn.total()

    def _scatter(self, lot: Callable[[Sequence[Army]], Army]) -> None:
        """Shares the rest of the reserve by lot among the battles that still want units."""
        got: Counter[str] = Counter()
        while self.reserve:
            short = [army for army in self.armies.values() if army.fights and self.odds.wants(army)]
            if not short:
                break
            army = lot(short)
            self._add(army.key, 1)
            self.reserve -= 1
            got[army.name] += 1
        self.lines += [
            f"{name} gets {counted(units, 'unit')} from the reserve, by lot among the battles that need any."
            for name, units in got.items()
        ]


class MoveReserve(TableCommand):
    """France places last, after the Allies' units and markers. Correct any army that has changed before you do this."""

    label = "Move the Paris reserve"
    kind = "battles"
    rolls = {"reserve": 1}

    type: Literal["cov.bot.reserve"] = "cov.bot.reserve"
    waiting: Count = Field(title="Units in Paris already", description="Those that France has paid for or kept.")
    arrivals: Count = Field(
        0, title="Reinforcements and replacements this turn", description="Leave out any that are in an army already."
    )
    berthier: bool = Field(False, title="Berthier is in the French hand")

    def run(self, turn: Turn) -> str:
        rule = turn.rule(Reserve)
        rule.once(turn)
        if not turn.state[ARMIES, GRANDE_ARMEE].entered_on:
            turn.forbid("Enter the Grande Armée first, so that the bot knows its strength.", rule.source)
        french = [army for army in armies(turn) if army.key != WAR_OF_1812]
        movement = Movement(rule, turn.rule(Armies), french, self.waiting + self.arrivals)
        opening = f"Paris has {counted(movement.reserve, 'unit')} to place."
        transfers = rule.transfers_with_berthier if self.berthier else rule.transfers
        movement.make(transfers, partial(by_lot, turn))
        for army in movement.armies.values():
            turn.set(ARMIES, army.key, army)
        restock(turn, reserve=movement.reserve)
        return rule.decide(turn, "France makes its strategic movement", [opening, *movement.lines, ALLIES_MOVE])


@aid("cov.bot.reserve")
class Reserve(Step):
    heading = "Bot: the Paris reserve"
    commands = (MoveReserve,)

    grande_armee: int
    transfers: int
    transfers_with_berthier: int

    def prompt(self, position: Position) -> Prompt | None:
        text = "let France place its reserve. The Allies' strategic moves wait until it has."
        if position.find(Replacements):
            text += " Under 15.8, first add the replacements to the armies on their own fronts."
        return None if self.decision(position) else Prompt(text, Button(MoveReserve))

    def panels(self, position: Position) -> Iterator[Panel]:
        buttons = [] if self.decision(position) else [Button(MoveReserve)]
        yield self.panel(position, buttons, [("Units in Paris", str(stock(position).reserve))])
