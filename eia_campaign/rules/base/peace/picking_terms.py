"""Picking the terms of a peace, one at a time. Only what may still be picked is offered."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field

from eia_campaign.engine.commands import FROM_LINK, Choice, Command, Pick
from eia_campaign.engine.month import Month
from eia_campaign.engine.refusals import Impossible, Malformed
from eia_campaign.engine.state import Table
from eia_campaign.engine.values import Record, Sentence
from eia_campaign.engine.words import listed
from eia_campaign.rules.base.geography.provinces import LISTED_PROVINCE
from eia_campaign.rules.base.peace.terms import EFFECTS, Demand
from eia_campaign.rules.empires.facts import TermPicked
from eia_campaign.rules.empires.picks import ANY_MINOR, leader_who_is
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.rule import Answer, Due, Rule, rule
from eia_campaign.rules.empires.rulebook import TermRow
from eia_campaign.rules.empires.standing_answers import Default, Occasion
from eia_campaign.rules.empires.turn import Turn

NOTHING = "none"
DETAILS = ("leader", "minors", "provinces", "details", "months", "instalments")


class Slot(Record):
    """One pick in a peace. Its term is None until it has been picked."""

    power: str
    against: tuple[str, ...]
    lists: str
    term: str | None = None


class Settlement(Record):
    """A peace whose terms are still being picked."""

    month: Month
    unconditional: bool
    surrender: bool
    slots: tuple[Slot, ...]

    @property
    def next(self) -> Slot:
        return next(slot for slot in self.slots if not slot.term)

    def picked(self, power: str, against: str) -> list[str]:
        return [slot.term for slot in self.slots if slot.term and slot.power == power and against in slot.against]


SETTLEMENTS: Table[Settlement] = Table(
    "settlements",
    Settlement,
    powers=lambda key, row: tuple(sorted({slot.power for slot in row.slots})),
    kind="diplomacy",
)


def demand_of(position: Position, settlement: Settlement, term: TermRow) -> Demand:
    """Describes this term as the next pick of a peace."""
    victor = settlement.next.power
    loser = settlement.next.against[0]
    losers_picks = settlement.picked(loser, victor)
    blocked = {row.blocks for row in position.rulebook.terms if row.key in losers_picks}
    return Demand(
        term=term,
        victor=victor,
        loser=loser,
        made=settlement.month,
        unconditional=settlement.unconditional,
        surrender=settlement.surrender,
        narrowed=term.key in blocked,
    )


def bar(position: Position, settlement: Settlement, term: TermRow) -> str | None:
    """Answers why the next pick cannot be this term, or None if it can."""
    demand = demand_of(position, settlement, term)
    effect = EFFECTS[term.effect]
    picked = settlement.picked(demand.victor, demand.loser)
    if not set(term.lists) & set(settlement.next.lists):
        return f"This pick is from list {listed(settlement.next.lists, 'or')}."
    if term.key in picked:
        return f"{term.key} has been picked already."
    if demand.narrowed and not effect.partly_blocked:
        return f"{position.name(demand.loser)} has ruled out {term.key}."
    for row in position.rulebook.terms:
        if row.key in picked and (row.key in term.not_with or term.key in row.not_with):
            return f"{term.key} cannot go with {row.key}."
    return effect.bar(position, demand)


def _settlements(position: Position) -> Iterator[Choice]:
    for key, row in position.state.rows(SETTLEMENTS).items():
        text = f"{position.name(row.next.power)} picks against {listed(map(position.name, row.next.against))}"
        yield Choice(key, text, row.next.power)


def _terms(position: Position) -> Iterator[Choice]:
    for row in position.rulebook.terms:
        yield Choice(row.key, f"{row.key}: {row.name}")
    yield Choice(NOTHING, "No term")


class PickTerm(Command):
    """Pick one term of a peace. It takes effect at once."""

    label = "Pick a peace term"
    kind = "diplomacy"
    for_players = True

    type: Literal["peace.pick"] = "peace.pick"
    settlement: Annotated[str, Pick("peace that awaits terms", _settlements, acts=True), FROM_LINK]
    term: Annotated[str, Pick("term", _terms), FROM_LINK]
    leader: Annotated[str | None, replace(leader_who_is(), acts=False)] = None
    minors: Annotated[list[str], ANY_MINOR] = []
    provinces: Annotated[list[str], LISTED_PROVINCE] = []
    details: Sentence | None = Field(None, title="What exactly", description="The province, corps, trade or amount.")
    months: Annotated[int, Field(ge=1, le=240)] | None = Field(
        None, title="For how many months", description="Leave this empty if it is done once."
    )
    instalments: bool = Field(False, title="A third in each of two quarters, instead of half at once")

    def run(self, turn: Turn) -> str:
        settlement = turn.state[SETTLEMENTS, self.settlement]
        slot = settlement.next
        term = next((row for row in turn.rulebook.terms if row.key == self.term), None)
        if term:
            self._impose(turn, settlement, term)
        slots = list(settlement.slots)
        slots[slots.index(slot)] = slot.model_copy(update={"term": self.term})
        if all(each.term for each in slots):
            turn.remove(SETTLEMENTS, self.settlement)
        else:
            turn.set(SETTLEMENTS, self.settlement, settlement.model_copy(update={"slots": tuple(slots)}))
        if not term:
            return f"{turn.name(slot.power)} passes up a term against {listed(map(turn.name, slot.against))}"
        return turn.report(TermPicked(power=slot.power, against=slot.against, term=term.key, name=term.name))

    def _impose(self, turn: Turn, settlement: Settlement, term: TermRow) -> None:
        effect = EFFECTS[term.effect]
        for name in DETAILS:
            if getattr(self, name) and name not in effect.asks:
                raise Malformed(f"{term.key} does not take this.", field=name)
        if turn.at_war(settlement.next.power, settlement.next.against[0]):
            raise Impossible("They are at war again, so only “none” can be picked.", rule=term.source)
        if barred := bar(turn, settlement, term):
            turn.forbid(barred, term.source)
        details: dict[str, Any] = {name: getattr(self, name) for name in DETAILS}
        details |= {"minors": tuple(self.minors), "provinces": tuple(self.provinces)}
        effect.apply(turn, replace(demand_of(turn, settlement, term), **details))


@rule("base.settlements", title="Picking peace terms", essential=True, needs=("base.removal", "base.reparations"))
class Settlements(Rule):
    """The terms are picked in turn, from those still open."""

    commands = (PickTerm,)
    occasions = {
        "term": Occasion("I may pick a peace term", PickTerm, {"none": Default("Pick none", {"term": NOTHING})})
    }
    reports = (SETTLEMENTS,)

    def due(self, position: Position) -> Iterator[Due]:
        for key, settlement in position.state.rows(SETTLEMENTS).items():
            slot = settlement.next
            open_terms = [row for row in position.rulebook.terms if not bar(position, settlement, row)]
            labels = {row.key: f"{row.key} {row.name}" for row in open_terms}
            labels[NOTHING] = "No term"
            answers = [
                Answer(PickTerm, {"settlement": key, "term": term}, slot.power, text=label)
                for term, label in labels.items()
            ]
            done = settlement.slots.index(slot)
            lists = listed(slot.lists, "or")
            against = listed(map(position.name, slot.against))
            text = (
                f"{position.name(slot.power)} picks a peace term from list {lists} against {against} "
                f"(pick {done + 1} of {len(settlement.slots)})."
            )
            why = self.why(text)
            yield Due(f"terms/{key}", why, (slot.power,), answers, question=text, kind="terms", step=str(done))
