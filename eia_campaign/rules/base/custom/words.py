"""A rule of one's own in plain words, and what is wrong with it under a rulebook."""

from collections.abc import Iterator
from fractions import Fraction

from eia_campaign.engine.month import NAMES
from eia_campaign.engine.words import chance, counted, listed, plain, signed, signed_dollars
from eia_campaign.rules.empires.own_rule import MOMENTS, WHOM, Consequence, Definition, Modifier, span
from eia_campaign.rules.empires.rulebook import OwnRuleRow, Rulebook


def likelihood(odds: Fraction) -> str:
    if not 0 < odds < 1 or odds.denominator <= 36:
        return chance(odds)
    return "under 1%" if odds < 0.01 else "over 99%" if odds > 0.99 else f"{float(odds):.0%}"


def cause(modifier: Modifier, rulebook: Rulebook) -> str:
    power = rulebook.name(modifier.power) if modifier.power else ""
    minors = listed(map(rulebook.name, modifier.minors))
    return {
        "constant": "always",
        "power": f"for {power}",
        "status": "for status",
        "at_war": f"for being at war with {power}" if power else "for being at war",
        "allied": f"for being allied with {power}" if power else "for having an ally",
        "dominant": "for being dominant",
        "winter": "in winter",
        "controls": f"for controlling {'each of ' if len(modifier.minors) > 1 else ''}{minors}",
        "sphere": f"for {power}'s sphere of {minors}",
        "typed": "as typed",
    }[modifier.kind]


def describe(row: OwnRuleRow, rulebook: Rulebook) -> list[str]:
    """One line for when and for whom, and one for each modifier and each result."""
    rule = row.definition
    lines = [_occasion(rule, rulebook), *([rule.note] if rule.note else [])]
    if rule.empty:
        return [*lines, "It is empty, and does nothing until it is filled in."]
    if rule.dice:
        lines.append(f"Roll {counted(rule.dice, 'die', 'dice')}.")
    for modifier in rule.modifiers:
        text = {"status": "Add the status modifier", "typed": "Add a number that is typed when it is rolled"}.get(
            modifier.kind, f"{signed(modifier.amount)} {cause(modifier, rulebook)}"
        )
        label = f" ({modifier.label})" if modifier.label else ""
        lines.append(f"{text}{label}{', on the roll for control' if rule.modifies_control else ''}.")
    for place, (result, odds) in enumerate(zip(rule.table, rule.odds(), strict=True)):
        likely = f"{likelihood(odds)}{' before modifiers' if rule.modifiers else ''}"
        lines.append(f"{_totals(rule, place)}: {_told(result)} Odds: {likely}." if rule.dice else _told(result))
    return lines


def faults(row: OwnRuleRow, rulebook: Rulebook) -> list[str]:
    """An empty slot is no fault."""
    return [f"“{row.name}” {fault}." for fault in _faults(row.definition, rulebook)]


def _faults(rule: Definition, rulebook: Rulebook) -> Iterator[str]:
    for power in dict.fromkeys((*rule.powers, *(each.power for each in rule.modifiers if each.power))):
        if power not in rulebook.power:
            yield f"names {rulebook.name(power)}, which is not a power in this variant"
    for minor in dict.fromkeys(minor for each in rule.modifiers for minor in each.minors):
        if minor not in rulebook.minor:
            yield f"names {rulebook.name(minor)}, which is not a minor in this variant"
    if rule.empty:
        if rule.modifiers:
            yield "has modifiers but no results, so it is never rolled"
        return
    possible = {"levy": (12,), "quarter_ends": (3, 6, 9, 12)}.get(rule.moment, range(1, 13))
    if not any(rule.holds_in(month) and month.number in possible for month in rulebook.start.through(rulebook.end)):
        yield f"never happens between {rulebook.start.name} and {rulebook.end.name}"
    if not rule.modifiers:
        for result, odds in zip(rule.table, rule.odds(), strict=True):
            if not odds:
                yield f"can never give “{result.text}” with {counted(rule.dice, 'die', 'dice')} and no modifiers"
    if not any(each.rule == "base.own-rules" for each in rulebook.rules):
        yield "does nothing, because rules of your own are switched off"


def _occasion(rule: Definition, rulebook: Rulebook) -> str:
    parts = [MOMENTS[rule.moment]]
    if rule.months:
        parts.append(f"in {listed(NAMES[number - 1] for number in sorted(set(rule.months)))}")
    if rule.first and rule.first == rule.last:
        parts.append(f"in {rule.first.name} only")
    else:
        parts += [f"every {counted(rule.every, 'month')}"] if rule.every else []
        parts += [f"from {rule.first.name}"] if rule.first else []
        parts += [f"through {rule.last.name}"] if rule.last else []
    names = [rulebook.name(power) for power in rule.powers]
    if names and rule.whom == "each":
        parts.append(f"for {listed(names)}")
    else:
        parts.append(f"for {WHOM[rule.whom]}" + (f" if it is {listed(names, 'or')}" if names else ""))
    return f"{', '.join(parts)}."


def _totals(rule: Definition, place: int) -> str:
    (low, high), last = rule.table[place].totals, len(rule.results) - 1
    if not last:
        return "Any total"
    if place == 0 and (rule.modifiers or low > rule.dice):
        return f"{plain(high)} or less"
    if place == last and (rule.modifiers or high < 6 * rule.dice):
        return f"{plain(low)} or more"
    return span(low, high)


def _told(result: Consequence) -> str:
    effects = [f"{signed(result.status)} PP"] if result.status else []
    effects += [signed_dollars(result.money)] if result.money else []
    effects += [f"{signed(result.vp)} VP"] if result.vp else []
    effects += ["with a reminder"] if result.remind else []
    return f"{result.text.rstrip('.')}{' (' + ', '.join(effects) + ')' if effects else ''}."
