"""Switching rules on and off."""

import copy
from dataclasses import dataclass

import pydantic

from eia_campaign.engine.refusals import Malformed, NotFound
from eia_campaign.engine.words import listed
from eia_campaign.rules.empires.figures import Sourced
from eia_campaign.rules.empires.game import build_rule
from eia_campaign.rules.empires.rule import RULES, title_of
from eia_campaign.rules.empires.rulebook import RuleRow
from eia_campaign.rules.empires.settings import setting_of
from variants.compiling.compiler import parts
from variants.models import Figure, Layer, Option, Rule, Term
from variants.workshop.bench import Bench, Entry


@dataclass(frozen=True)
class Switch:
    id: str
    cases: list[tuple[Entry[Rule], str]]
    """Its rows, each with its condition in words."""
    replaced_by: str

    @property
    def title(self) -> str:
        return title_of(self.id)

    @property
    def explanation(self) -> str:
        return RULES[self.id].explanation()

    @property
    def state(self) -> str:
        if not self.cases:
            return "off"
        return "by option" if all(condition for _, condition in self.cases) else "on"

    @property
    def essential(self) -> bool:
        return RULES[self.id].essential

    @property
    def has_settings(self) -> bool:
        return RULES[self.id].model_fields.keys() != Sourced.model_fields.keys()


def _place_in_the_list(id: str) -> tuple[bool, str, str]:
    """Sorts the base game's rules first, and each family's rules by their titles."""
    family = id.partition(".")[0]
    return family != "base", family, title_of(id).removeprefix("The ").casefold()


def switches(bench: Bench) -> dict[str, Switch]:
    live = [entry for entry in bench.entries(Rule) if not entry.out and entry.part.rule in RULES]
    always_on = [entry.part.rule for entry in live if not entry.part.when]
    replaced_by = {id: title_of(rule) for rule in always_on for id in RULES[rule].replaces}
    found = {}
    for id in sorted(RULES, key=_place_in_the_list):
        cases = [(entry, bench.told(entry.part.when)) for entry in live if entry.part.rule == id]
        found[id] = Switch(id, cases, replaced_by.get(id, ""))
    return found


def switch_of(bench: Bench, rule: str) -> Switch:
    if rule not in RULES:
        raise NotFound("There is no such rule.")
    return switches(bench)[rule]


def switch_off(bench: Bench, rule: str) -> None:
    """Switches a rule off. Its rows stay beneath the one that takes it out, so its numbers come back with it."""
    switch = switch_of(bench, rule)
    if switch.essential:
        raise Malformed(f"No campaign can run without “{switch.title}”.")
    needy = [each.title for each in switches(bench).values() if each.cases and rule in RULES[each.id].needs]
    if needy:
        raise Malformed(f"“{switch.title}” is needed by another rule. First switch off: {listed(needy)}.")
    if switch.cases:
        entry, _ = switch.cases[0]
        row = copy.copy(entry.part)
        row.pk = None
        row.when = ""
        row.dropped = True
        row.trust = "entered"
        bench.keep(row)


def switch_on(bench: Bench, rule: str) -> None:
    if switch_of(bench, rule).cases:
        return
    Rule.objects.filter(layer=bench.draft, rule=rule, dropped=True).delete()
    if not switch_of(bench, rule).cases:
        _borrow(bench, rule)
    for needed in RULES[rule].needs:
        switch_on(bench, needed)


def _borrow(bench: Bench, rule: str) -> None:
    """Copies a rule from the shipped layer that has it, with the prices and peace terms of its section."""
    shipped = list(Layer.objects.current().exclude(fixture_digest=""))
    row = next((row for row in parts(Rule, shipped) if row.rule == rule and not row.dropped), None)
    if not row:
        raise Malformed(f"No shipped variant has “{title_of(rule)}”, so there are no numbers to start it from.")
    defaults = {f"${each.key}": each.default_value for each in parts(Option, shipped) if each.key not in bench.options}
    row.settings = {name: defaults.get(str(value), value) for name, value in row.settings.items()}
    for model in (Figure, Term):
        present = {each.key for each in bench.standing(model)}  # type: ignore[attr-defined]
        for part in model._default_manager.filter(layer=row.layer_id, dropped=False):
            if part.key not in present and _one_within_the_other(part.source, row.source):
                present.add(part.key)
                part.when = ""
                bench.keep(part)
    row.when = ""
    bench.keep(row)


def _one_within_the_other(source: str, other: str) -> bool:
    """Tells whether two rule numbers are the same, or stand as §4 and §4.2 do."""
    return f"{source}.".startswith(f"{other}.") or f"{other}.".startswith(f"{source}.")


def check_settings(bench: Bench, row: Rule) -> None:
    defaults = {f"${key}": option.default_value for key, option in bench.options.items()}
    settings = {name: defaults.get(str(value), value) for name, value in row.settings.items()}
    try:
        build_rule(RuleRow(rule=row.rule, settings=settings, source=row.source, trust="entered"))
    except pydantic.ValidationError as error:
        fault = Malformed.each_of(error)[0]
        field = RULES[row.rule].model_fields.get(fault.field)
        label = setting_of(fault.field, field).label if field else fault.field.capitalize()
        raise Malformed(f"{label}: {fault.message}", field="settings") from None
