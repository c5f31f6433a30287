"""Victory points: scored each quarter from the status track, toward a target that a bid raises."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field

from eia_campaign.engine.commands import Command
from eia_campaign.engine.month import Month
from eia_campaign.engine.picks import ActingPower, AnyPower
from eia_campaign.engine.refusals import Impossible
from eia_campaign.engine.state import Table, by_key
from eia_campaign.engine.turn import Why
from eia_campaign.engine.values import Record
from eia_campaign.engine.words import listed
from eia_campaign.rules.base.calendar.months import Finish, Months
from eia_campaign.rules.base.diplomacy.treaties import binding
from eia_campaign.rules.base.turns.sealed_rounds import Round, RoundRule, SealedAnswer
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.rule import Answer, Due, rule
from eia_campaign.rules.empires.settings import Setting
from eia_campaign.rules.empires.standing_answers import Default, Occasion
from eia_campaign.rules.empires.tables import VICTORY_POINTS
from eia_campaign.rules.empires.turn import Turn

NO_DEDUCTION = "no-deduction"


class Deduction(Record):
    enemy: str
    points: int
    capped: bool = True


BIDS: Table[int] = Table("bids", int, powers=by_key, kind="victory")
DEDUCTIONS: Table[Deduction] = Table("deductions", Deduction, powers=by_key, kind="victory")
WINNERS: Table[Month] = Table("winners", Month, powers=by_key, kind="victory")


def crown(turn: Turn, power: str, why: Why) -> None:
    turn.set(WINNERS, power, turn.month, why)


class AskBids(Command):
    """Every power bids victory points in secret. Each bid raises that power's own target."""

    label = "Ask for bids"
    kind = "sealed"

    type: Literal["round.bids"] = "round.bids"

    def run(self, turn: Turn) -> str:
        return turn.rule(QuarterlyVictory).start_round(turn, "Bids")


class SealBid(SealedAnswer):
    """Your bid raises your victory target. You can change it until the round is opened."""

    label = "Seal my bid"

    type: Literal["answer.bid"] = "answer.bid"
    bid: Annotated[int, Field(ge=0, le=1000)] = Field(0, title="Victory points bid")

    def told(self, position: Position) -> str:
        return f"a bid of {self.bid}" if self.bid else "no bid"


class Deduct(Command):
    """At the next scoring, give up some of the quarter's victory points to take as many from one enemy."""

    label = "Deduct victory points"
    kind = "victory"
    for_players = True

    type: Literal["vp.deduct"] = "vp.deduct"
    power: ActingPower
    enemy: Annotated[AnyPower, Field(alias="from", title="From")]
    points: Annotated[int, Field(ge=0, le=100)] = Field(description="At most a third. 0 takes back an earlier order.")

    def run(self, turn: Turn) -> str:
        victory = turn.rule(QuarterlyVictory)
        name = turn.name(self.power)
        if self.power != victory.deducts:
            who = f"Only {turn.name(victory.deducts)}" if victory.deducts in turn.rulebook.power else "No power here"
            raise Impossible(f"{who} can do this.", rule=victory.source, field="power")
        if not self.points:
            turn.remove(DEDUCTIONS, self.power)
            return f"{name} will deduct nothing"
        if bar := victory.bar(turn, self.enemy):
            raise Impossible(bar.text, rule=bar.rule, field="from")
        most = victory.most_deducted(turn)
        if self.points > most:
            turn.forbid(f"On its present square {name} can give up at most {most}.", victory.source)
        turn.set(DEDUCTIONS, self.power, Deduction(enemy=self.enemy, points=self.points, capped=not self.override))
        return f"{name} will deduct {self.points} VP from {turn.name(self.enemy)}"


@rule("base.victory", title="Victory points")
class QuarterlyVictory(RoundRule[SealBid]):
    """Each quarter the status track gives victory points, toward a target."""

    commands = (AskBids, SealBid, Deduct)
    occasions = {"bid": Occasion("Bids for victory", SealBid, {"none": Default("Bid nothing")})}
    reports = (BIDS, WINNERS)
    answer = SealBid

    deducts: Annotated[str, Setting("The power that may deduct from an enemy", names="power", dispensable=True)]
    """The power that may deduct, and that wins if nobody reaches a target."""
    share: Annotated[int, Setting("It may deduct its own points divided by", least=1)]
    """With 3, that power may give up a third of a quarter's points."""

    def target(self, position: Position, power: str) -> int | None:
        figure = position.figures.get(f"target.{power}")
        if not (figure and figure.known):
            return None
        bid = position.state.get(BIDS, power) or 0
        return figure.whole + bid

    def most_deducted(self, position: Position) -> int:
        return position.square(self.deducts).victory_points // self.share

    def bar(self, position: Position, enemy: str) -> Why | None:
        """Answers why no points can be deducted from this enemy, or None if they can."""
        if treaty := binding(position, NO_DEDUCTION, self.deducts, enemy):
            return Why(treaty.written, treaty.rule)
        if not position.at_war(self.deducts, enemy):
            return self.why(f"{position.name(self.deducts)} is not at war with {position.name(enemy)}.")
        return None

    def resolve(self, turn: Turn, round: Round, answers: Mapping[str, SealBid]) -> None:
        for power, answer in answers.items():
            turn.set(BIDS, power, answer.bid)

    def month_closes(self, turn: Turn) -> None:
        if not turn.rule(Months).ends_quarter(turn.month):
            return
        for power in turn.rulebook.power:
            square = turn.square(power)
            turn.score(power, square.victory_points, Why(square.name, self.source, square.figure("vp").provisional))
        self._deduct(turn)

    def _deduct(self, turn: Turn) -> None:
        order = turn.state.get(DEDUCTIONS, self.deducts)
        if not order:
            return
        if bar := self.bar(turn, order.enemy):
            turn.remove(DEDUCTIONS, self.deducts, Why(f"No deduction: {bar.text}", bar.rule))
            return
        turn.remove(DEDUCTIONS, self.deducts)
        points = min(order.points, self.most_deducted(turn)) if order.capped else order.points
        if points:
            for power in (self.deducts, order.enemy):
                turn.score(power, -points, self.why(f"{turn.name(self.deducts)}'s deduction"))

    def settle(self, turn: Turn) -> None:
        if turn.state.rows(WINNERS):
            return
        targets = {power: self.target(turn, power) for power in turn.rulebook.power}
        for power, target in targets.items():
            if target is not None and turn.state[VICTORY_POINTS, power] >= target:
                crown(turn, power, self.why(f"{turn.name(power)} has reached its target of {target} VP, and wins."))
        played_out = turn.clock.finished and turn.month == turn.rulebook.end
        all_known = None not in targets.values()
        if played_out and all_known and not turn.state.rows(WINNERS):
            self._crown_by_default(turn, {power: target for power, target in targets.items() if target})

    def _crown_by_default(self, turn: Turn, targets: Mapping[str, int]) -> None:
        if self.deducts in targets:
            crown(turn, self.deducts, self.why(f"Nobody has reached a target, so {turn.name(self.deducts)} wins."))
            return
        # The box has no answer for a game without that power, so this one is ours.
        shares = {power: Fraction(turn.state[VICTORY_POINTS, power], target) for power, target in targets.items()}
        for power, share in shares.items():
            if share == max(shares.values()):
                text = f"Nobody has reached a target. {turn.name(power)} has the largest share of its own, and wins."
                crown(turn, power, Why(text, self.source, provisional=True))

    def due(self, position: Position) -> Iterator[Due]:
        winners = position.state.rows(WINNERS)
        if winners and not position.clock.finished:
            why = self.why(f"{listed(map(position.name, winners))} won. End here, or play on.")
            yield Due("won", why, (), [Answer(Finish)], kind="won")
        if not winners and any(position.state.rows(VICTORY_POINTS).values()):
            yield from self._unknown_targets(position)

    def _unknown_targets(self, position: Position) -> Iterator[Due]:
        answers = []
        for power in position.rulebook.power:
            key = f"target.{power}"
            if key in position.figures and self.target(position, power) is None:
                answers.append(Answer.figure(key, position.name(power)))
        if answers:
            why = self.why("These powers cannot win until you enter their victory targets.")
            yield Due("targets", why, (), answers, kind="targets")
