"""The group's own roll tables and events, each made at the moment to which it is attached."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from eia_campaign.engine.commands import FROM_LINK, Choice, Command, Pick
from eia_campaign.engine.month import Month
from eia_campaign.engine.picks import ANY_POWER
from eia_campaign.engine.refusals import Malformed
from eia_campaign.engine.state import Table
from eia_campaign.engine.words import listed
from eia_campaign.rules.base.calendar.months import Months
from eia_campaign.rules.base.custom.rolls import Occasion, carry_out, modifiers
from eia_campaign.rules.base.custom.words import describe, faults
from eia_campaign.rules.empires.own_rule import MOMENTS, Moment, Small, Whom
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.politics import Declaration
from eia_campaign.rules.empires.results import Result
from eia_campaign.rules.empires.rule import Answer, Due, Event, Rule, rule
from eia_campaign.rules.empires.rulebook import OwnRuleRow
from eia_campaign.rules.empires.tables import CLOSED
from eia_campaign.rules.empires.turn import Turn

__all__ = ["OwnRules", "describe", "faults"]

Cast: TypeAlias = Mapping[Whom, Sequence[str]]
Typed = Annotated[Small | None, Field(title="The number to add to the roll", description="Type 0 if there is none.")]

DECEMBER = 12
WAITING: Table[Occasion] = Table(
    "own_rolls", Occasion, powers=lambda key, row: (row.power,) if row.power else (), kind="calendar"
)


def attached(position: Position, moment: Moment, month: Month) -> list[OwnRuleRow]:
    rows = position.rulebook.own_rules
    return [row for row in rows if row.definition.moment == moment and row.definition.holds_in(month)]


def subjects(position: Position, row: OwnRuleRow, cast: Cast) -> list[str]:
    """The powers for which it is made. An empty name stands for no power in particular."""
    whom, named = row.definition.whom, row.definition.powers
    if whom == "nobody":
        return [""]
    among = list(position.rulebook.power) if whom == "each" else cast.get(whom, ())
    return [power for power in among if power in position.rulebook.power and (not named or power in named)]


def _typed(row: OwnRuleRow, number: int | None) -> int:
    if (asked := row.definition.typed) and number is None:
        raise Malformed(f"“{row.name}” needs a number for {asked.label or 'its roll'}.", field="number")
    if number and not asked:
        raise Malformed(f"“{row.name}” takes no typed number.", field="number")
    return number or 0


def _on_call(position: Position) -> Iterator[Choice]:
    return (Choice(row.key, row.name) for row in position.rulebook.own_rules if row.on_call)


class UseOwnRule(Command):
    """Use one of your group's own tables that is made when called for."""

    label = "Use a rule of our own"
    kind = "calendar"

    type: Literal["own_rule.use"] = "own_rule.use"
    rule: Annotated[str, Pick("rule of its own to call for", _on_call), FROM_LINK]
    power: Annotated[str | None, ANY_POWER] = Field(
        None, title="For", description="With none, it is made for every power that it covers."
    )
    number: Typed = None

    def run(self, turn: Turn) -> str:
        row = turn.rulebook.own_rule[self.rule]
        covered, number = subjects(turn, row, {}), _typed(row, self.number)
        if self.power and self.power not in covered:
            turn.forbid(f"“{row.name}” is not made for {turn.name(self.power)}.", row.source)
        if not row.definition.holds_in(turn.month):
            turn.forbid(f"“{row.name}” is not in force in {turn.month.name}.", row.source)
        for power in [self.power] if self.power else covered:
            carry_out(turn, Occasion(rule=row.key, month=turn.month, power=power), number)
        return row.name


def waiting(position: Position) -> dict[str, Occasion]:
    """Without those of a rule that the campaign has since given up or emptied."""
    rules = position.rulebook.own_rule
    rows = position.state.rows(WAITING).items()
    return {key: each for key, each in rows if each.rule in rules and rules[each.rule].definition.results}


def _waiting(position: Position) -> Iterator[Choice]:
    return (Choice(key, f"{each.heading(position)}, {each.month.name}") for key, each in waiting(position).items())


class SettleOwnRule(Command):
    """One of your group's own rules has fallen due, and waits for you."""

    label = "Carry it out"
    kind = "calendar"

    type: Literal["own_rule.settle"] = "own_rule.settle"
    occasion: Annotated[str, Pick("rule that waits", _waiting), FROM_LINK]
    number: Typed = None
    waive: bool = Field(False, title="Let it pass this time")

    def run(self, turn: Turn) -> str:
        occasion = turn.state[WAITING, self.occasion]
        turn.remove(WAITING, self.occasion)
        if self.waive:
            return f"The game master waives {occasion.heading(turn)}"
        carry_out(turn, occasion, _typed(turn.rulebook.own_rule[occasion.rule], self.number))
        return occasion.heading(turn)


@rule("base.own-rules", title="Rules of your own", essential=True)
class OwnRules(Rule):
    """The site carries out your roll tables and events."""

    commands = (UseOwnRule, SettleOwnRule)

    def open(self, turn: Turn) -> None:
        """The opening position rolls nothing, and a game under way may have had these already. So they wait."""
        for row in attached(turn, "month_opens", turn.month):
            self._make(row, {}, turn, wait=True)

    def events(self, position: Position, first: Month, last: Month) -> Iterator[Event]:
        if not any(row.definition.results for row in position.rulebook.own_rules):
            return
        for month in (first if position.clock.phase == CLOSED else min(first, position.month)).through(last):
            for moment in ("month_opens", *self._closing(position, month)):
                for row in attached(position, moment, month):
                    if row.definition.results and (covered := subjects(position, row, {})):
                        named = tuple(covered) if row.definition.powers else ()
                        whose = f", for {listed(map(position.name, named))}" if named else ""
                        fire = partial(self._make, row, {}) if moment == "month_opens" else None
                        yield Event(month, row.why(f"{MOMENTS[moment]}: {row.name}{whose}."), named, fire)

    def due(self, position: Position) -> Iterator[Due]:
        for key, occasion in waiting(position).items():
            row = position.rulebook.own_rule[occasion.rule]
            why = row.why(f"{occasion.heading(position)} is due (since {occasion.month.name}).")
            yield Due(f"own-rule/{key}", why, (), [Answer(SettleOwnRule, {"occasion": key})], kind="own-rule")

    def month_closes(self, turn: Turn) -> None:
        for moment in self._closing(turn, turn.month):
            self._happen(turn, moment, {})

    def after_battle(self, turn: Turn, result: Result) -> None:
        if result.kind != "assault":  # that is a siege's end
            victors, losers = (army.powers if army else () for army in (result.victor, result.loser))
            involved = [power for army in result.armies for power in army.powers]
            cast: Cast = {"involved": involved, "victor": victors, "loser": losers}
            self._happen(turn, "naval_battle" if result.kind == "naval" else "land_battle", cast, place=result.place)

    def after_siege(self, turn: Turn, place: str, victor: str, loser: str) -> None:
        self._happen(turn, "siege", {"involved": (victor, loser), "victor": (victor,), "loser": (loser,)}, place=place)

    def after_declaring(self, turn: Turn, declaration: Declaration) -> None:
        power, on = declaration.power, declaration.on
        self._happen(turn, "declaration", {"involved": (power, *on), "declarer": (power,), "target": on})

    def after_declaring_on_minor(self, turn: Turn, power: str, minor: str) -> None:
        self._happen(turn, "declaration", {"involved": (power,), "declarer": (power,)}, minor=minor)

    def control_modifiers(self, position: Position, power: str, minor: str) -> Iterator[tuple[int, str]]:
        for row in attached(position, "control", position.month):
            if row.definition.modifies_control and power in subjects(position, row, {"involved": (power,)}):
                occasion = Occasion(rule=row.key, month=position.month, power=power, minor=minor)
                yield from ((points, f"{why.text} ({row.name})") for points, why in modifiers(position, row, occasion))

    def after_control(self, turn: Turn, minor: str, contenders: Sequence[str], victor: str) -> None:
        losers = [power for power in contenders if power != victor]
        self._happen(turn, "control", {"involved": contenders, "victor": (victor,), "loser": losers}, minor=minor)

    @staticmethod
    def _closing(position: Position, month: Month) -> Iterator[Moment]:
        yield "month_closes"
        if position.rule(Months).ends_quarter(month):
            yield "quarter_ends"
        if month.number == DECEMBER:
            yield "levy"

    def _happen(self, turn: Turn, moment: Moment, cast: Cast, *, place: str = "", minor: str = "") -> None:
        for row in attached(turn, moment, turn.month):
            make = partial(self._make, row, cast, turn, place=place, minor=minor)
            if cast:  # the command may yet be refused, or be only a trial
                turn.afterwards(make)
            else:
                make()

    @staticmethod
    def _make(row: OwnRuleRow, cast: Cast, turn: Turn, *, place: str = "", minor: str = "", wait: bool = False) -> None:
        for power in subjects(turn, row, cast) if row.definition.results else ():
            occasion = Occasion(rule=row.key, month=turn.month, power=power, place=place, minor=minor)
            if wait or row.definition.typed:
                turn.set(WAITING, f"{turn.seq}-{len(turn.draft.changes)}", occasion)
            else:
                carry_out(turn, occasion)
