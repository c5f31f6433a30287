"""The Future Government of France roll (CoV 15.7.3): its pawn moves on a die, which resources improve."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from eia_campaign.engine.buttons import Button
from eia_campaign.engine.picks import ANY_POWER, AnyPower
from eia_campaign.engine.state import Table
from eia_campaign.engine.values import Record
from eia_campaign.engine.words import counted, signed
from eia_campaign.rules.companions.aid import Aid, aid
from eia_campaign.rules.companions.cov.record import GOVERNMENT, Units, gain, held
from eia_campaign.rules.companions.panels import Panel
from eia_campaign.rules.companions.turn import Position, Turn
from eia_campaign.rules.companions.turns import TableCommand


class Attempt(Record):
    power: str
    moved: bool


ATTEMPTS: Table[Attempt] = Table("cov_pawn", Attempt)  # by turn


class RollForPawn(TableCommand):
    """The power that won the issue pays for it and rolls. Anyone may add resources before the die is cast."""

    label = "Roll for the Future Government"
    rolls = {"government": 1}

    type: Literal["cov.pawn"] = "cov.pawn"
    power: AnyPower = Field(title="Who won the issue")
    extra: Annotated[dict[str, Units], ANY_POWER] = Field(
        {}, title="Extra resources", description="Beyond the one that pays for the issue."
    )

    def run(self, turn: Turn) -> str:
        pawn = turn.rule(Pawn)
        if turn.state.get(ATTEMPTS, str(turn.number)):
            turn.forbid("That roll has been made this turn.", pawn.source)
        for power in turn.power_names:
            self._pay(turn, pawn, power)
        bonus = pawn.per_resource * sum(self.extra.values())
        needed = pawn.moves_from - bonus
        odds = f"The pawn moves on {needed} or more." if needed > 1 else "The pawn is certain to move."
        die = turn.roll("government", 1, "Future Government", odds, power=self.power).total
        total = f"{die} {signed(bonus)}, which makes {die + bonus}" if bonus else die
        attempt = Attempt(power=self.power, moved=die >= needed)
        result = "moves the dark blue pawn one space" if attempt.moved else "leaves the pawn where it is"
        turn.set(ATTEMPTS, str(turn.number), attempt, pawn.why(f"On {total}, {turn.name(self.power)} {result}."))
        return "The Future Government pawn moves" if attempt.moved else "The Future Government pawn stays"

    def _pay(self, turn: Turn, pawn: "Pawn", power: str) -> None:
        cost = self.extra.get(power, 0)
        if power == self.power:
            cost += pawn.cost
        has = held(turn, power)
        if cost and cost > has:
            lack = f"{turn.name(power)} needs {counted(cost, 'resource')} and has {has} on record."
            turn.forbid(f"{lack} Enter its resources first.", pawn.source)
        gain(turn, power, -min(cost, has), pawn.why("the Future Government of France"))


@aid("cov.pawn")
class Pawn(Aid):
    commands = (RollForPawn,)
    reports = (ATTEMPTS,)

    moves_from: int
    cost: int
    per_resource: int

    def panels(self, position: Position) -> Iterator[Panel]:
        attempts = position.state.rows(ATTEMPTS)
        facts = []
        for number in sorted(attempts, key=int):
            attempt = attempts[number]
            result = f"moved by {position.name(attempt.power)}" if attempt.moved else "stayed"
            facts.append((f"Future Government, turn {number}", result))
        buttons = [] if str(position.number) in attempts else [Button(RollForPawn)]
        yield Panel(GOVERNMENT, facts, buttons=buttons)
