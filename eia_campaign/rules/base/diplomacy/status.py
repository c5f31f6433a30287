"""Each power's political status, treasury and victory points, and the game master's right to adjust them."""

from decimal import Decimal
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from eia_campaign.engine.commands import Command, Pick, Reason
from eia_campaign.engine.refusals import Malformed
from eia_campaign.engine.state import Table, by_key
from eia_campaign.engine.turn import Why
from eia_campaign.engine.values import Money
from eia_campaign.engine.words import dollars
from eia_campaign.rules.empires.in_force import InForce
from eia_campaign.rules.empires.picks import treasuries
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.statements import BOOKS, minor_of, power_of
from eia_campaign.rules.empires.rule import Rule, rule
from eia_campaign.rules.empires.tables import MANPOWER, MONEY, STATUS, VICTORY_POINTS
from eia_campaign.rules.empires.track import Square
from eia_campaign.rules.empires.turn import Turn

Points = Annotated[int, Field(ge=-10_000, le=10_000)]

# The powers whose starting money the variant does not know, until the game master gives it.
UNCOUNTED: Table[bool] = Table("unknown_money", bool, powers=by_key, kind="money")


def treasury_is_known(position: Position, account: str) -> bool:
    """Says whether the site knows what an account holds.

    It does not if the starting money is unknown, a quarter waits for a figure, or the sums are done on paper.
    """
    if not position.keeps_money or position.state.get(UNCOUNTED, account):
        return False
    books = position.state.get(BOOKS, account)
    return not (books and books.unposted)


def keeps_score(position: Position) -> bool:
    """Says whether victory points are shown. Those scored before the rules abolished them still are."""
    return not position.has_abolished("victory points") or any(position.state.rows(VICTORY_POINTS).values())


def check_funds(turn: Turn, power: str, payment: Decimal) -> None:
    """Forbids a payment that the treasury cannot cover. If the treasury is not known, it only warns."""
    if not turn.keeps_money or payment <= max(turn.state[MONEY, power], Decimal(0)):
        return
    if treasury_is_known(turn, power):
        turn.forbid(f"{turn.name(power)} cannot pay that much.", "Base game: money")
    else:
        warning = Why("That is more than the treasury shows, but the treasury is incomplete.")
        turn.note(warning, topic="money", powers=(power_of(power),))


class Adjust(Command):
    """Add to or take from what a power has. Type a minus to take away."""

    label = "Adjust a power"
    kind = "correction"

    type: Literal["adjust"] = "adjust"
    power: Annotated[str, Pick("power", treasuries, acts=True)]
    status: Points | None = Field(None, title="Political points", description="Squares on the status track.")
    money: Money | None = Field(None, title="Money", description="The amount stays as private as the treasury.")
    vp: Points | None = Field(None, title="Victory points")
    reason: Reason

    @model_validator(mode="after")
    def adjusts_something(self) -> Self:
        if not (self.status or self.money or self.vp):
            raise ValueError("Give a difference in political points, money or victory points.")
        return self

    def reads_secrets(self) -> bool:
        return bool(self.money)

    def run(self, turn: Turn) -> str:
        why = Why(self.reason)
        if minor_of(self.power) and (self.status or self.vp):
            raise Malformed("A free state has only money to adjust.", field="power")
        if self.money:
            check_funds(turn, self.power, -self.money)
            turn.collect(self.power, self.money, why)
        if self.status:
            turn.shift_status(self.power, self.status, why)
        if self.vp:
            turn.score(self.power, self.vp, why)
        return f"An adjustment for {turn.name(self.power)}"


@rule("base.standing", title="Status and treasuries", essential=True)
class Standing(Rule):
    """The site keeps each power's political status, money and victory points."""

    commands = (Adjust,)

    def open(self, turn: Turn) -> None:
        for start in turn.rulebook.starts:
            power = start.power
            name = turn.name(power)
            square = Square(start.status, turn.figures)
            unknown = start.trust == "unknown"
            why = Why(f"{name} starts on {square.name}.", start.source, start.provisional or unknown)
            turn.add(STATUS, power, start.status, why)
            money = "a sum that is still unknown" if unknown else dollars(start.money)
            turn.transfer(MONEY, start.money, self.why(f"{name} starts with {money}."), payee=power)
            if unknown:
                turn.set(UNCOUNTED, power, True)
            turn.set(VICTORY_POINTS, power, 0)
            if start.manpower:
                turn.set(MANPOWER, power, start.manpower)

    def in_force(self, position: Position, in_force: InForce) -> None:
        for power in position.rulebook.power:
            in_force.set("income", power, Decimal(0), Why("No adjustment", "Base game: money"))
            in_force.set("forage", power, 0, Why("Forages normally", "Base game: forces"))
