"""Checks of the rules in force, their settings and the peace terms."""

from collections.abc import Container, Iterator, Mapping
from typing import get_args

from pydantic import BaseModel, JsonValue

from eia_campaign.engine.refusals import Malformed
from eia_campaign.engine.state import State
from eia_campaign.rules.base.calendar.dated_values import DatedTable, DatedValues
from eia_campaign.rules.base.calendar.months import ECONOMIC, Months
from eia_campaign.rules.base.custom.words import faults
from eia_campaign.rules.base.peace.terms import EFFECTS
from eia_campaign.rules.empires.figures import Figure
from eia_campaign.rules.empires.game import build_rule
from eia_campaign.rules.empires.in_force import MEASURES
from eia_campaign.rules.empires.position import Position, Rules
from eia_campaign.rules.empires.rule import RULES, Rule, title_of
from eia_campaign.rules.empires.rulebook import RuleRow
from eia_campaign.rules.empires.settings import Setting, setting_of
from variants.checking.findings import Case, Finding, odd, wrong
from variants.checking.trial import cause


def _records_in(declared: object) -> Iterator[type[BaseModel]]:
    if isinstance(declared, type) and issubclass(declared, BaseModel):
        yield declared
    for inner in get_args(declared):
        yield from _records_in(inner)


def _names(record: type[BaseModel], settings: Mapping[str, JsonValue]) -> Iterator[tuple[Setting, str]]:
    """Yields each setting with each word that it holds. A table's words are its keys, and its rows may hold more."""
    for name, field in record.model_fields.items():
        value = settings.get(name)
        words = value if isinstance(value, list | dict) else [value]
        for word in words:
            if isinstance(word, str) and word:
                yield setting_of(name, field), word
        rows = value.values() if isinstance(value, dict) else words
        for inner in _records_in(field.annotation):
            for row in rows:
                if isinstance(row, dict):
                    yield from _names(inner, row)


def _base_rules(case: Case) -> list[RuleRow]:
    return [row for row in case.inherited.get(RuleRow, ()) if isinstance(row, RuleRow)]


def _missing(case: Case, row: RuleRow, phases: Container[str]) -> Iterator[Finding]:
    """Finds the powers, leaders, minors, phases and figures that a rule's settings name and the variant lacks."""
    book = case.book
    known: dict[str, Container[str]] = {
        "power": book.power,
        "leader": book.ranks,
        "minor": book.minor,
        "phase": phases,
        "points": book.figure,
    }
    in_base = [each for each in _base_rules(case) if each.rule == row.rule]
    usual = {pair for each in in_base for pair in _names(RULES[row.rule], each.settings)}
    for setting, key in _names(RULES[row.rule], row.settings):
        kind = setting.key or setting.names  # a table names things by its keys
        if kind not in known or key in known[kind]:
            continue
        noun = "figure" if kind == "points" else kind
        named = f"names the {noun} “{key}”, which is not in this variant"
        text = f"The rule “{title_of(row.rule)}” ({row.source}) {named}"
        if not setting.dispensable:
            yield wrong("rules", f"{text}. Name another, or switch the rule off.")
        elif (setting, key) not in usual:
            yield odd("rules", f"{text}, so that part of it does nothing.")


def rules(case: Case) -> Iterator[Finding]:
    built: list[tuple[RuleRow, Rule]] = []
    for row in case.book.rules:
        try:
            built.append((row, build_rule(row)))
        except (ValueError, Malformed) as error:
            unoffered = [value[1:] for value in row.settings.values() if isinstance(value, str) and value[:1] == "$"]
            why = f"It asks for the option “{unoffered[0]}”, which nothing offers." if unoffered else cause(error)
            yield wrong("rules", f"The rule “{title_of(row.rule)}” ({row.source}) cannot be used. {why}")
    if len(built) < len(case.book.rules):
        return
    replaced = {id for _, rule in built for id in rule.replaces}
    in_force = [rule for _, rule in built if rule.id not in replaced]

    def is_on(id: str) -> bool:
        return any(isinstance(rule, RULES[id]) for rule in in_force)

    given = {rule.id for _, rule in built} | replaced
    usual = [row.rule for row in _base_rules(case)]
    for id in usual:
        if id in RULES and RULES[id].essential and id not in given:
            yield wrong("rules", f"No campaign can do without the rule “{title_of(id)}”. Switch it on.")
    for rule in in_force:
        for id in rule.needs:
            if not is_on(id):
                yield wrong("rules", f"The rule “{title_of(rule.id)}” needs the rule “{title_of(id)}”, which is off.")
    for months in (rule for rule in in_force if isinstance(rule, Months)):
        phases = {phase.key for phase in months.phases}
        if ECONOMIC not in phases:
            yield wrong("rules", f"The rule “{title_of(months.id)}” needs a phase named {ECONOMIC}.")
        for row, rule in built:
            if rule.id not in replaced:
                yield from _missing(case, row, phases)
    yield from _unread_values(case, in_force)


def _unread_values(case: Case, in_force: list[Rule]) -> Iterator[Finding]:
    """Finds dated values whose rule is switched off. Those that wait for an optional rule are in order."""
    position = Position(case.book, Rules(in_force), case.book.figure, State())
    tables = [rule for rule in in_force if isinstance(rule, DatedTable)]
    read = {row.measure for table in tables for row in table.rows(position)}
    for measure in dict.fromkeys(row.measure for row in case.book.values):
        readers = [id for id, rule in RULES.items() if measure in getattr(rule, "measures", ())]
        if measure not in read and not set(readers) & case.optional_rules:
            reader = readers[0] if readers else DatedValues.id
            mend = f" Switch on the rule “{title_of(reader)}”."
            yield odd("values", f"No rule in force reads the rows for the {MEASURES[measure].name}.{mend}")


def terms(case: Case) -> Iterator[Finding]:
    keys = {row.key for row in case.book.terms}
    for row in case.book.terms:
        if row.effect not in EFFECTS:
            yield wrong("terms", f"{row.key} ({row.name}) has the effect “{row.effect}”, which this site lacks.")
        for key in (row.blocks, *row.not_with):
            if key and key not in keys:
                yield odd("terms", f"{row.key} ({row.name}) refers to {key}, which is not a peace term.")


def figures(case: Case) -> Iterator[Finding]:
    """Checks that each of the base game's figures keeps its shape, since the rules read it in that shape."""
    for usual in case.inherited.get(Figure, ()):
        assert isinstance(usual, Figure)
        figure = case.book.figure.get(usual.key)
        if figure and figure.known and figure != usual:
            try:
                usual.model_copy(update={"least": None, "most": None}).read(figure.value)
            except Malformed as fault:
                yield wrong("figures", fault.message)


def own_rules(case: Case) -> Iterator[Finding]:
    return (odd("own_rules", fault) for row in case.book.own_rules for fault in faults(row, case.book))
