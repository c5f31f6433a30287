"""A rule of one's own in plain words, and what is wrong with it under a rulebook."""

from collections.abc import Iterator
from fractions import Fraction

from eia_campaign.engine.month import NAMES
from eia_campaign.engine.words import chance, counted, listed, plain, signed, signed_dollars
from eia_campaign.rules.empires.own_rule import MOMENTS, WHOM, Consequence, Definition, Modifier, span
from eia_campaign.rules.empires.rulebook import OwnRuleRow, Rulebook

ONLY_IN_MONTHS = {"levy": (12,), "quarter_ends": (3, 6, 9, 12)}  # other moments can come in any month


def likelihood(odds: Fraction) -> str:
    """Says odds as “1 in 6” where that is easy to read, and otherwise as a percentage."""
    if not 0 < odds < 1 or odds.denominator <= 36:
        return chance(odds)
    if odds < 0.01:
        return "under 1%"
    if odds > 0.99:
        return "over 99%"
    return f"{float(odds):.0%}"


def cause(modifier: Modifier, rulebook: Rulebook) -> str:
    power = rulebook.name(modifier.power) if modifier.power else ""
    minors = listed(map(rulebook.name, modifier.minors))
    each_of = "each of " if len(modifier.minors) > 1 else ""
    causes = {
        "constant": "always",
        "power": f"for {power}",
        "status": "for status",
        "at_war": f"for being at war with {power}" if power else "for being at war",
        "allied": f"for being allied with {power}" if power else "for having an ally",
        "dominant": "for being dominant",
        "winter": "in winter",
        "controls": f"for controlling {each_of}{minors}",
        "sphere": f"for {power}'s sphere of {minors}",
        "typed": "as typed",
    }
    return causes[modifier.kind]


def describe(row: OwnRuleRow, rulebook: Rulebook) -> list[str]:
    """Puts a rule into words: one line for when and for whom, and one for each modifier and each result."""
    rule = row.definition
    lines = [_when_and_for_whom(rule, rulebook)]
    if rule.note:
        lines.append(rule.note)
    if rule.empty:
        return [*lines, "It is empty, and does nothing until it is filled in."]
    if rule.dice:
        lines.append(f"Roll {counted(rule.dice, 'die', 'dice')}.")
    lines += [_modifier_line(rule, modifier, rulebook) for modifier in rule.modifiers]
    for index, (result, odds) in enumerate(zip(rule.table, rule.odds(), strict=True)):
        if rule.dice:
            caveat = " before modifiers" if rule.modifiers else ""
            lines.append(f"{_totals(rule, index)}: {_told(result)} Odds: {likelihood(odds)}{caveat}.")
        else:
            lines.append(_told(result))
    return lines


def _modifier_line(rule: Definition, modifier: Modifier, rulebook: Rulebook) -> str:
    if modifier.kind == "status":
        text = "Add the status modifier"
    elif modifier.kind == "typed":
        text = "Add a number that is typed when it is rolled"
    else:
        text = f"{signed(modifier.amount)} {cause(modifier, rulebook)}"
    if modifier.label:
        text += f" ({modifier.label})"
    if rule.modifies_control:
        text += ", on the roll for control"
    return f"{text}."


def faults(row: OwnRuleRow, rulebook: Rulebook) -> list[str]:
    """Lists what is wrong with a rule under this rulebook. To be empty is no fault."""
    return [f"“{row.name}” {fault}." for fault in _faults(row.definition, rulebook)]


def _faults(rule: Definition, rulebook: Rulebook) -> Iterator[str]:
    in_modifiers = [each.power for each in rule.modifiers if each.power]
    for power in dict.fromkeys([*rule.powers, *in_modifiers]):
        if power not in rulebook.power:
            yield f"names {rulebook.name(power)}, which is not a power in this variant"
    for minor in dict.fromkeys(minor for each in rule.modifiers for minor in each.minors):
        if minor not in rulebook.minor:
            yield f"names {rulebook.name(minor)}, which is not a minor in this variant"
    if rule.empty:
        if rule.modifiers:
            yield "has modifiers but no results, so it is never rolled"
        return
    possible = ONLY_IN_MONTHS.get(rule.moment, range(1, 13))
    if not any(rule.holds_in(month) and month.number in possible for month in rulebook.start.through(rulebook.end)):
        yield f"never happens between {rulebook.start.name} and {rulebook.end.name}"
    if not rule.modifiers:
        for result, odds in zip(rule.table, rule.odds(), strict=True):
            if not odds:
                yield f"can never give “{result.text}” with {counted(rule.dice, 'die', 'dice')} and no modifiers"
    if not any(each.rule == "base.own-rules" for each in rulebook.rules):
        yield "does nothing, because rules of your own are switched off"


def _when_and_for_whom(rule: Definition, rulebook: Rulebook) -> str:
    parts = [MOMENTS[rule.moment], *_dates(rule)]
    names = [rulebook.name(power) for power in rule.powers]
    if not names:
        parts.append(f"for {WHOM[rule.whom]}")
    elif rule.whom == "each":
        parts.append(f"for {listed(names)}")
    else:
        parts.append(f"for {WHOM[rule.whom]} if it is {listed(names, 'or')}")
    return f"{', '.join(parts)}."


def _dates(rule: Definition) -> Iterator[str]:
    if rule.months:
        names = [NAMES[number - 1] for number in sorted(set(rule.months))]
        yield f"in {listed(names)}"
    if rule.first and rule.first == rule.last:
        yield f"in {rule.first.name} only"
        return
    if rule.every:
        yield f"every {counted(rule.every, 'month')}"
    if rule.first:
        yield f"from {rule.first.name}"
    if rule.last:
        yield f"through {rule.last.name}"


def _totals(rule: Definition, index: int) -> str:
    """Says which totals give one result. The first and the last also take whatever lies beyond them."""
    low, high = rule.table[index].totals
    last = len(rule.results) - 1
    if last == 0:
        return "Any total"
    if index == 0 and (rule.modifiers or low > rule.dice):
        return f"{plain(high)} or less"
    if index == last and (rule.modifiers or high < 6 * rule.dice):
        return f"{plain(low)} or more"
    return span(low, high)


def _told(result: Consequence) -> str:
    effects = []
    if result.status:
        effects.append(f"{signed(result.status)} PP")
    if result.money:
        effects.append(signed_dollars(result.money))
    if result.vp:
        effects.append(f"{signed(result.vp)} VP")
    if result.remind:
        effects.append("with a reminder")
    text = result.text.rstrip(".")
    if effects:
        text += f" ({', '.join(effects)})"
    return f"{text}."
