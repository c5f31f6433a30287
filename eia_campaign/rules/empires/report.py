"""The state as the API gives it. It is built from the viewer's own position, so it holds no secret of another's."""

from collections.abc import Mapping
from typing import Any, Protocol, runtime_checkable

from pydantic import BaseModel, ConfigDict, Field, JsonValue

from eia_campaign.engine.month import Month
from eia_campaign.engine.values import Amount
from eia_campaign.rules.empires.due import Answer, Due, Event
from eia_campaign.rules.empires.in_force import CORPS, VALUES, Corps, Value
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.movements import unexplained_on
from eia_campaign.rules.empires.tables import (
    ALLIANCES,
    FORCES,
    MANPOWER,
    MINORS,
    MONEY,
    VICTORY_POINTS,
    WARS,
    Leader,
    Minor,
    Strength,
)


@runtime_checkable
class AddsToReport(Protocol):
    def reported(self, position: Position) -> Mapping[str, JsonValue]:
        """Answers tables for the API's state, by name, that hold more than what is stored."""


def _unseen(value: object) -> bool:
    return value is None


class ForcesReport(Strength):
    """A power's forces in total."""

    unexplained: dict[str, int] = Field(
        description="By unit, how far the sheet differs from what the record accounts for."
    )


class PowerReport(BaseModel):
    name: str
    status: int
    square: str
    vp: int
    dominant: bool
    money: Amount | None = Field(None, exclude_if=_unseen)
    manpower: int | None = Field(None, exclude_if=_unseen)
    forces: ForcesReport | None = Field(None, exclude_if=_unseen)


class InForceReport(BaseModel):
    depot_limit: Amount | None = None
    minor_forage: Amount | None = None
    trained_morale: Amount | None = None
    forage: dict[str, Amount] = {}
    income: dict[str, Amount] = {}
    infantry_morale: dict[str, Amount] = {}
    cavalry_morale: dict[str, Amount] = {}
    guard_shift: dict[str, Amount] = {}
    morale_shift: dict[str, Amount] = {}
    influence: dict[str, Amount] = {}
    corps: dict[str, tuple[Corps, ...]]
    explained: list[Value]


class AnswerReport(BaseModel):
    label: str
    power: str | None
    command: dict[str, str | bool | int | float]

    @classmethod
    def of(cls, answer: Answer) -> "AnswerReport":
        return cls(label=answer.label, power=answer.power or None, command={"type": answer.type_name, **answer.fields})


class DueReport(BaseModel):
    id: str
    kind: str
    text: str
    rule: str
    powers: tuple[str, ...]
    answers: list[AnswerReport]


class EventReport(BaseModel):
    month: Month
    text: str
    rule: str
    powers: tuple[str, ...]


class StateReport(BaseModel):
    """The rules in force add their own tables, such as `treaties`, `camps`, `rounds` and `envelopes`."""

    model_config = ConfigDict(extra="allow")

    seq: int
    month: Month
    phase: str
    finished: bool
    powers: dict[str, PowerReport]
    leaders: dict[str, Leader]
    wars: list[list[str]]
    alliances: list[list[str]]
    forced_alliances: dict[str, Month] = Field({}, description="The month as whose opening each ends, by “a/b”.")
    minors: dict[str, Minor]
    in_force: InForceReport
    due: list[DueReport]
    coming_up: list[EventReport]


def report(position: Position, seq: int) -> StateReport:
    state = position.state
    tables = [table for rule in position.rules for table in rule.reports]
    rules_tables: dict[str, Any] = {table.name: state.document.get(table.name, {}) for table in tables}
    for rule in position.rules.having(AddsToReport):
        rules_tables |= rule.reported(position)
    return StateReport(
        **rules_tables,
        seq=seq,
        month=position.month,
        phase=position.clock.phase,
        finished=position.clock.finished,
        powers={key: power_report(position, key) for key in position.rulebook.power},
        leaders=position.leaders(),
        wars=[key.split("/") for key in state.rows(WARS)],
        alliances=[key.split("/") for key in state.rows(ALLIANCES)],
        forced_alliances={key: row.until for key, row in state.rows(ALLIANCES).items() if row.until},
        minors=state.rows(MINORS),
        in_force=_in_force(position),
        due=[due_report(item) for item in position.due()],
        coming_up=[event_report(event) for event in position.coming_up()],
    )


def due_report(item: Due) -> DueReport:
    return DueReport(
        id=item.id,
        kind=item.kind,
        text=item.why.text,
        rule=item.why.rule,
        powers=item.powers,
        answers=[AnswerReport.of(answer) for answer in item.answers],
    )


def event_report(event: Event) -> EventReport:
    return EventReport(month=event.month, text=event.why.text, rule=event.why.rule, powers=event.powers)


def power_report(position: Position, key: str) -> PowerReport:
    square = position.square(key)
    return PowerReport(
        name=position.name(key),
        status=square.status,
        square=square.name,
        vp=position.state[VICTORY_POINTS, key],
        dominant=position.is_dominant(key),
        manpower=position.state.get(MANPOWER, key),
        money=position.state.get(MONEY, key),
        forces=_forces(position, key),
    )


def _forces(position: Position, key: str) -> ForcesReport | None:
    strength = position.state.get(FORCES, key)
    if not strength:
        return None
    return ForcesReport(units=strength.units, as_of=strength.as_of, unexplained=unexplained_on(position.state, key))


def _in_force(position: Position) -> InForceReport:
    values = list(position.state.rows(VALUES).values())
    totals = InForceReport(corps=position.state.rows(CORPS), explained=values)
    for value in values:
        if value.power:
            getattr(totals, value.measure)[value.power] = value.total
        else:
            setattr(totals, value.measure, value.total)
    return totals
