"""Suing for peace: the enemies say in secret what they would grant, and the suitor takes it or fights on."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal

from pydantic import Field

from eia_campaign.engine.commands import FROM_LINK, Choice, Command, Pick
from eia_campaign.engine.picks import ActingPower
from eia_campaign.engine.refusals import Impossible
from eia_campaign.engine.state import Table
from eia_campaign.engine.values import Record
from eia_campaign.engine.words import listed
from eia_campaign.rules.base.peace.making import KIND_OF_PEACE, kinds_in_force, make_peace
from eia_campaign.rules.base.turns.sealed_rounds import Round, RoundRule, SealedAnswer
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.rule import Answer, Due, rule
from eia_campaign.rules.empires.standing_answers import Default, Occasion, yes_or_no
from eia_campaign.rules.empires.turn import Turn


def _name_of(position: Position, peace: str) -> str:
    kind, _ = kinds_in_force(position)[peace]
    return kind.name


class Offer(Record):
    to: str
    peace: str
    enemies: tuple[str, ...]

    def told(self, position: Position) -> str:
        enemies = listed(map(position.name, self.enemies))
        return f"{position.name(self.to)} can have peace with {enemies}: {_name_of(position, self.peace)}"


OFFERS: Table[Offer] = Table("peace_offers", Offer, powers=lambda key, row: (row.to, *row.enemies), kind="diplomacy")


class SueForPeace(Command):
    """Ask every enemy, in a sealed round, what peace it would grant. You then accept or fight on."""

    label = "Sue for peace"
    kind = "diplomacy"
    for_players = True

    type: Literal["peace.sue"] = "peace.sue"
    power: ActingPower

    def run(self, turn: Turn) -> str:
        enemies = turn.enemies(self.power)
        name = turn.name(self.power)
        if not enemies:
            raise Impossible(f"{name} is not at war.", field="power")
        return turn.rule(Suing).start_round(turn, f"{name} sues for peace", enemies, about=self.power)


class SealPeaceAnswer(SealedAnswer):
    """Say what peace you would grant. You can change this until the round is opened."""

    label = "Seal my answer"

    type: Literal["answer.peace"] = "answer.peace"
    peace: Annotated[str | None, KIND_OF_PEACE] = Field(
        None, title="Would grant", description="Leave this empty for none."
    )

    def told(self, position: Position) -> str:
        return _name_of(position, self.peace) if self.peace else "no peace"


def _offers(position: Position) -> Iterator[Choice]:
    return (Choice(key, row.told(position), row.to) for key, row in position.state.rows(OFFERS).items())


class AcceptPeace(Command):
    """Take the peace that has been offered, or turn it down."""

    label = "Answer an offer of peace"
    kind = "diplomacy"
    for_players = True

    type: Literal["peace.accept"] = "peace.accept"
    offer: Annotated[str, Pick("offer of peace", _offers, acts=True), FROM_LINK]
    accept: bool = Field(title="Accepts")

    def run(self, turn: Turn) -> str:
        offer = turn.state[OFFERS, self.offer]
        turn.remove(OFFERS, self.offer)
        if self.accept:
            return make_peace(turn, offer.peace, offer.to, list(offer.enemies))
        return f"{turn.name(offer.to)} fights on against {listed(map(turn.name, offer.enemies))}"


@rule("base.suing", title="Suing for peace")
class Suing(RoundRule[SealPeaceAnswer]):
    """The enemies say in secret what they would grant."""

    commands = (SueForPeace, SealPeaceAnswer, AcceptPeace)
    occasions = {
        "suit": Occasion("An enemy sues for peace", SealPeaceAnswer, {"none": Default("Grant no peace")}),
        "offer": Occasion("I am offered a peace", AcceptPeace, yes_or_no("accept", "Accept it", "Fight on")),
    }
    reports = (OFFERS,)
    answer = SealPeaceAnswer

    def resolve(self, turn: Turn, round: Round, answers: Mapping[str, SealPeaceAnswer]) -> None:
        for peace in kinds_in_force(turn):
            key = f"{round.about}/{peace}"
            turn.remove(OFFERS, key)
            enemies = tuple(power for power, answer in answers.items() if answer.peace == peace)
            if enemies:
                turn.set(OFFERS, key, Offer(to=round.about, peace=peace, enemies=enemies))

    def settle(self, turn: Turn) -> None:
        for key, offer in turn.state.rows(OFFERS).items():
            enemies = tuple(enemy for enemy in offer.enemies if turn.at_war(offer.to, enemy))
            if enemies:
                turn.set(OFFERS, key, offer.model_copy(update={"enemies": enemies}))
            else:
                turn.remove(OFFERS, key)

    def month_closes(self, turn: Turn) -> None:
        for key, offer in turn.state.rows(OFFERS).items():
            turn.remove(OFFERS, key, self.why(f"An offer of peace to {turn.name(offer.to)} lapses."))

    def due(self, position: Position) -> Iterator[Due]:
        for key, offer in position.state.rows(OFFERS).items():
            answers = [
                Answer(AcceptPeace, {"offer": key, "accept": True}, offer.to, text="Accept"),
                Answer(AcceptPeace, {"offer": key, "accept": False}, offer.to, text="Fight on"),
            ]
            why = self.why(f"This month {offer.told(position)}.")
            step = "/".join(offer.enemies)
            yield Due(f"peace/{key}", why, (offer.to,), answers, question=why.text, kind="peace", step=step)
