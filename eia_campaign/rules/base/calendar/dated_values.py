"""Values that a variant lists by date, and the game master's right to fix any value in force."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from eia_campaign.engine.commands import Choice, Command, Pick, Reason
from eia_campaign.engine.month import Month
from eia_campaign.engine.refusals import Impossible, Malformed
from eia_campaign.engine.turn import Why
from eia_campaign.engine.values import Amount
from eia_campaign.engine.words import listed
from eia_campaign.rules.empires.in_force import FIXED_VALUES, MEASURES, VALUES, InForce, Line
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.rule import Event, Rule, rule
from eia_campaign.rules.empires.rulebook import Measure, ValueRow
from eia_campaign.rules.empires.settings import Setting
from eia_campaign.rules.empires.turn import Turn


def span(row: ValueRow) -> str:
    """Says in words from when and until when a row holds."""
    if row.first and row.last:
        return f"From {row.first.name} through {row.last.name}"
    if row.first:
        return f"From {row.first.name}"
    if row.last:
        return f"Through {row.last.name}"
    return "Throughout"


class DatedTable(Rule):
    """A rule that is nothing but rows of dated values."""

    measures: ClassVar[tuple[Measure, ...]]

    def rows(self, position: Position) -> Iterator[ValueRow]:
        return (row for row in position.rulebook.values if row.measure in self.measures)

    def in_force(self, position: Position, in_force: InForce) -> None:
        month = position.month
        for row in self.rows(position):
            if row.covers(month):
                for power in row.powers or ("",):
                    in_force.set(row.measure, power, row.value, row.why(span(row)))

    def events(self, position: Position, first: Month, last: Month) -> Iterator[Event]:
        for row in self.rows(position):
            if row.first and first <= row.first <= last:
                gauge = MEASURES[row.measure]
                whose = f" for {listed(map(position.name, row.powers))}" if row.powers else ""
                text = f"The {gauge.name} becomes {gauge.written(row.value)}{whose}."
                yield Event(row.first, row.why(text), row.powers)
            if row.last and first <= row.last + 1 <= last and not self._has_successor(position, row, row.last + 1):
                text = f"The {MEASURES[row.measure].name} is as in the boxed game again."
                yield Event(row.last + 1, row.why(text), row.powers)

    def _has_successor(self, position: Position, row: ValueRow, month: Month) -> bool:
        """Says whether another row gives the same powers this value in the month after this row's last."""
        return any(
            each.measure == row.measure and each.powers == row.powers and each.covers(month)
            for each in self.rows(position)
        )


def _values(position: Position) -> Iterator[Choice]:
    for key, value in sorted(position.state.rows(VALUES).items(), key=lambda item: item[1].power):
        whose = position.name(value.power) or "All powers"
        yield Choice(key, f"{whose}: {value.name} ({value.written})", group=whose)


class FixValue(Command):
    """Hold a value in force at a number of your own, whatever the rules say, until you release it."""

    label = "Fix a value in force"
    kind = "correction"

    type: Literal["value.fix"] = "value.fix"
    value: Annotated[str, Pick("value in force", _values)]
    at: Annotated[Amount, Field(ge=-1000, le=1000)] | None = Field(
        None, title="Hold it at", description="Leave this empty to hand it back to the rules."
    )
    reason: Reason

    def run(self, turn: Turn) -> str:
        value = turn.state[VALUES, self.value]
        what = f"{turn.name(value.power)}'s {value.name}" if value.power else f"the {value.name}"
        if self.at is None:
            if not turn.state.get(FIXED_VALUES, self.value):
                raise Impossible("That value already follows the rules.", field="at")
            turn.remove(FIXED_VALUES, self.value, Why(f"The rules decide {what} again."))
            return f"The game master releases {what}"
        if self.at != round(self.at, 1):
            raise Malformed("Give at most one decimal place.", field="at")
        line = Line(amount=self.at, text=f"Fixed by the game master: {self.reason}", rule="")
        turn.set(FIXED_VALUES, self.value, value.model_copy(update={"lines": (line,)}))
        return f"The game master fixes {what}"


@rule("base.fixed-values", title="Fixing a value", essential=True)
class FixedValues(Rule):
    """The game master may fix any value in force."""

    commands = (FixValue,)


@rule("base.dated-values", title="Dated values", essential=True)
class DatedValues(DatedTable):
    """Morale, income and the like follow the table of dated values."""

    leaves: Annotated[tuple[Measure, ...], Setting("Values that it leaves to other rules")] = ()

    def rows(self, position: Position) -> Iterator[ValueRow]:
        left_to_others = set(self.leaves)
        for each in position.rules:
            if isinstance(each, DatedTable) and each is not self:
                left_to_others.update(each.measures)
        return (row for row in position.rulebook.values if row.measure not in left_to_others)
