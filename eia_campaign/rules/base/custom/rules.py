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
from eia_campaign.rules.base.calendar.months import DECEMBER, Months
from eia_campaign.rules.base.custom.rolls import Occasion, carry_out, modifiers
from eia_campaign.rules.empires.own_rule import MOMENTS, Moment, Small, Whom
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.politics import Declaration
from eia_campaign.rules.empires.results import Result
from eia_campaign.rules.empires.rule import Answer, Due, Event, Rule, rule
from eia_campaign.rules.empires.rulebook import OwnRuleRow
from eia_campaign.rules.empires.tables import CLOSED
from eia_campaign.rules.empires.turn import Turn

Cast: TypeAlias = Mapping[Whom, Sequence[str]]  # the powers in each part of what has happened, such as the victor
Typed = Annotated[Small | None, Field(title="The number to add to the roll", description="Type 0 if there is none.")]

WAITING: Table[Occasion] = Table("own_rolls", Occasion, powers=lambda key, row: row.powers, kind="calendar")


def attached(position: Position, moment: Moment, month: Month) -> list[OwnRuleRow]:
    """Lists the rules that are attached to this moment, and in force in this month."""
    rows = position.rulebook.own_rules
    return [row for row in rows if row.definition.moment == moment and row.definition.holds_in(month)]


def subjects(position: Position, row: OwnRuleRow, cast: Cast) -> list[str]:
    """Lists the powers for which a rule is carried out. An empty name stands for no power in particular."""
    rule = row.definition
    if rule.whom == "nobody":
        return [""]
    among = list(position.rulebook.power) if rule.whom == "each" else cast.get(rule.whom, ())
    powers = [power for power in among if power in position.rulebook.power]
    if rule.powers:
        return [power for power in powers if power in rule.powers]
    return powers


def _typed(row: OwnRuleRow, number: int | None) -> int:
    """Checks that a number was typed if the rule asks for one, and not otherwise."""
    asked = row.definition.typed
    if asked and number is None:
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
        covered = subjects(turn, row, {})
        number = _typed(row, self.number)
        if self.power and self.power not in covered:
            turn.forbid(f"“{row.name}” is not made for {turn.name(self.power)}.", row.source)
        if not row.definition.holds_in(turn.month):
            turn.forbid(f"“{row.name}” is not in force in {turn.month.name}.", row.source)
        powers = [self.power] if self.power else covered
        for power in powers:
            carry_out(turn, Occasion(rule=row.key, month=turn.month, power=power), number)
        return row.name


def waiting(position: Position) -> dict[str, Occasion]:
    """Lists the occasions that wait for the game master, except those of a rule since dropped or emptied."""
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
        number = _typed(turn.rulebook.own_rule[occasion.rule], self.number)
        carry_out(turn, occasion, number)
        return occasion.heading(turn)


@rule("base.own-rules", title="Rules of your own", essential=True)
class OwnRules(Rule):
    """The site carries out your roll tables and events."""

    commands = (UseOwnRule, SettleOwnRule)

    def open(self, turn: Turn) -> None:
        # The first month's rules wait: the opening position rolls nothing, and a game under way may have had them.
        for row in attached(turn, "month_opens", turn.month):
            self._make(row, {}, turn, wait=True)

    def events(self, position: Position, first: Month, last: Month) -> Iterator[Event]:
        if not any(row.definition.results for row in position.rulebook.own_rules):
            return
        if position.clock.phase != CLOSED:  # what happens as this month closes is still to come
            first = min(first, position.month)
        for month in first.through(last):
            for moment in ("month_opens", *self._closing(position, month)):
                yield from self._events_at(position, moment, month)

    def _events_at(self, position: Position, moment: Moment, month: Month) -> Iterator[Event]:
        for row in attached(position, moment, month):
            covered = subjects(position, row, {})
            if not (row.definition.results and covered):
                continue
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
        if result.kind == "assault":  # `after_siege` deals with it
            return
        cast: Cast = {
            "involved": [power for army in result.armies for power in army.powers],
            "victor": result.victor.powers if result.victor else (),
            "loser": result.loser.powers if result.loser else (),
        }
        moment: Moment = "naval_battle" if result.kind == "naval" else "land_battle"
        self._happen(turn, moment, cast, place=result.place)

    def after_siege(self, turn: Turn, place: str, victor: str, loser: str) -> None:
        self._happen(turn, "siege", {"involved": (victor, loser), "victor": (victor,), "loser": (loser,)}, place=place)

    def after_declaring(self, turn: Turn, declaration: Declaration) -> None:
        power = declaration.power
        on = declaration.on
        self._happen(turn, "declaration", {"involved": (power, *on), "declarer": (power,), "target": on})

    def after_declaring_on_minor(self, turn: Turn, power: str, minor: str) -> None:
        self._happen(turn, "declaration", {"involved": (power,), "declarer": (power,)}, minor=minor)

    def control_modifiers(self, position: Position, power: str, minor: str) -> Iterator[tuple[int, str]]:
        for row in attached(position, "control", position.month):
            if row.definition.modifies_control and power in subjects(position, row, {"involved": (power,)}):
                occasion = Occasion(rule=row.key, month=position.month, power=power, minor=minor)
                for points, why in modifiers(position, row, occasion):
                    yield points, f"{why.text} ({row.name})"

    def after_control(self, turn: Turn, minor: str, contenders: Sequence[str], victor: str) -> None:
        losers = [power for power in contenders if power != victor]
        self._happen(turn, "control", {"involved": contenders, "victor": (victor,), "loser": losers}, minor=minor)

    @staticmethod
    def _closing(position: Position, month: Month) -> Iterator[Moment]:
        """Lists the moments that come as this month closes."""
        yield "month_closes"
        if position.rule(Months).ends_quarter(month):
            yield "quarter_ends"
        if month.number == DECEMBER:
            yield "levy"

    def _happen(self, turn: Turn, moment: Moment, cast: Cast, *, place: str = "", minor: str = "") -> None:
        """Carries out every rule that is attached to this moment."""
        for row in attached(turn, moment, turn.month):
            make = partial(self._make, row, cast, turn, place=place, minor=minor)
            if cast:  # the command may yet be refused, or be only a trial
                turn.afterwards(make)
            else:
                make()

    @staticmethod
    def _make(row: OwnRuleRow, cast: Cast, turn: Turn, *, place: str = "", minor: str = "", wait: bool = False) -> None:
        """Carries out one rule for each power that it covers. One that needs a typed number waits for it."""
        if not row.definition.results:
            return
        for power in subjects(turn, row, cast):
            occasion = Occasion(rule=row.key, month=turn.month, power=power, place=place, minor=minor)
            if wait or row.definition.typed:
                turn.set(WAITING, f"{turn.seq}-{len(turn.draft.changes)}", occasion)
            else:
                carry_out(turn, occasion)
