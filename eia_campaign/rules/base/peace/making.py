"""Making peace: the war ends and the points are paid at once. The terms are then picked in turn."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from eia_campaign.engine.commands import Choice, Command, Pick
from eia_campaign.engine.picks import ANY_POWER, ActingPower
from eia_campaign.engine.refusals import Impossible
from eia_campaign.engine.values import Record
from eia_campaign.rules.base.diplomacy.relations import relate
from eia_campaign.rules.base.diplomacy.treaties import truce
from eia_campaign.rules.base.peace.picking_terms import SETTLEMENTS, Settlement, Slot
from eia_campaign.rules.base.peace.repatriation import (
    Repatriate,
    forget_the_repatriated,
    repatriations_due,
    watch_the_soil,
)
from eia_campaign.rules.empires.facts import PeaceMade
from eia_campaign.rules.empires.hooks.diplomacy import AfterSurrender, BeforePeace
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.politics import SURRENDERS, Surrender
from eia_campaign.rules.empires.rule import Due, Rule, rule
from eia_campaign.rules.empires.settings import Setting
from eia_campaign.rules.empires.turn import Turn


class PeaceKind(Record):
    name: str
    formal: Annotated[bool, Setting("It is a formal peace")] = True
    unconditional: Annotated[bool, Setting("It is unconditional")] = False
    surrender: Annotated[bool, Setting("It is a surrender")] = False
    blocks: Annotated[int, Setting("Terms of list A that the weaker side picks first", least=0)] = 0
    picks: Annotated[int, Setting("Terms picked", least=0)] = 0
    lists: Annotated[str, Setting("From the lists", names="lists")] = "B"
    price: Annotated[str, Setting("Points for the power that makes it", names="points")] = ""
    """The figure that the power making the peace pays."""
    price_for_each: Annotated[bool, Setting("Those count for each enemy")] = False
    enemy_price: Annotated[str, Setting("Points for each enemy", names="points")] = ""


class PeaceRule(Rule):
    """A rule that brings kinds of peace."""

    kinds: Annotated[dict[str, PeaceKind], Setting("Kinds of peace", key="short name")]


def kinds_in_force(position: Position) -> dict[str, tuple[PeaceKind, PeaceRule]]:
    """Lists each kind of peace with the rule that brings it: informal ones first, then surrenders, then the rest."""
    kinds = []
    for each in position.rules:
        if isinstance(each, PeaceRule):
            kinds += [(key, kind, each) for key, kind in each.kinds.items()]
    kinds.sort(key=lambda row: _place_in_the_list(row[1]))
    return {key: (kind, source) for key, kind, source in kinds}


def _place_in_the_list(kind: PeaceKind) -> tuple[bool, bool, bool]:
    return kind.formal, not kind.surrender, kind.unconditional


def _kinds(position: Position) -> Iterator[Choice]:
    return (Choice(key, kind.name.capitalize()) for key, (kind, _) in kinds_in_force(position).items())


KIND_OF_PEACE = Pick("kind of peace", _kinds)


def _slots(kind: PeaceKind, power: str, enemies: list[str]) -> list[Slot]:
    """Lists the picks in their order: those from list A, and then the terms. Joint victors take turns."""
    blocks: list[Slot] = []
    terms: list[Slot] = []
    if kind.surrender:
        blocks = [Slot(power=power, against=tuple(enemies), lists="A")] * kind.blocks
        terms = [Slot(power=enemy, against=(power,), lists=kind.lists) for enemy in enemies]
    else:
        for enemy in enemies:
            for picker, against in ((power, enemy), (enemy, power)):
                blocks += [Slot(power=picker, against=(against,), lists="A")] * kind.blocks
                terms.append(Slot(power=picker, against=(against,), lists=kind.lists))
    return blocks + terms * kind.picks


def make_peace(turn: Turn, key: str, power: str, enemies: list[str]) -> str:
    """Ends a power's wars with these enemies in the kind of peace that `key` names, and answers the headline."""
    kind, peace_rule = kinds_in_force(turn)[key]
    source = peace_rule.source
    name = turn.name(power)
    for enemy in enemies:
        if not turn.at_war(power, enemy):
            raise Impossible(f"{name} is not at war with {turn.name(enemy)}.", rule=source, field="with")
        for gate in turn.rules.having(BeforePeace):
            gate.before_peace(turn, key, power, enemy)
    months = turn.figures["peace.enforced" if kind.formal else "peace.informal"].whole
    for enemy in enemies:
        relate(turn, power, enemy, "peace", source)
        watch_the_soil(turn, power, enemy)
        if months:
            truce(turn, power, enemy, turn.month.after_complete(months), source)
        if kind.price and (kind.price_for_each or enemy == enemies[0]):
            turn.charge(power, kind.price, kind.name)
        if kind.enemy_price:
            cause = f"{name}'s {kind.name}" if kind.surrender else kind.name
            turn.charge(enemy, kind.enemy_price, cause)
    if slots := _slots(kind, power, enemies):
        settlement = Settlement(
            month=turn.month, unconditional=kind.unconditional, surrender=kind.surrender, slots=tuple(slots)
        )
        turn.set(SETTLEMENTS, turn.free_key(SETTLEMENTS), settlement)
    if kind.surrender:
        turn.set(
            SURRENDERS, turn.free_key(SURRENDERS), Surrender(month=turn.month, loser=power, victors=tuple(enemies))
        )
        for each in turn.rules.having(AfterSurrender):
            each.after_surrender(turn, power)
    return turn.report(PeaceMade(power=power, enemies=tuple(enemies), peace=key, name=kind.name))


class MakePeace(Command):
    """A power makes peace with one or more enemies. Afterwards each side is asked for its terms in turn."""

    label = "Make peace"
    kind = "diplomacy"

    type: Literal["peace.make"] = "peace.make"
    power: ActingPower = Field(description="In a surrender, the loser.")
    enemies: Annotated[list[str], ANY_POWER] = Field(
        alias="with", title="With", min_length=1, description="Joint victors take turns to pick their terms."
    )
    peace: Annotated[str, KIND_OF_PEACE] = Field(title="Kind of peace")

    def run(self, turn: Turn) -> str:
        return make_peace(turn, self.peace, self.power, self.enemies)


@rule("base.peace", title="Kinds of peace", essential=True)
class Peace(PeaceRule):
    """A war ends in an informal peace or in one of two surrenders."""

    commands = (MakePeace, Repatriate)
    reports = (SURRENDERS,)

    def settle(self, turn: Turn) -> None:
        forget_the_repatriated(turn)

    def due(self, position: Position) -> Iterator[Due]:
        return repatriations_due(position)
