"""Explains what is wrong or odd in a stack of layers. What is wrong cannot be played, and what is odd can."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from eia_campaign.engine.refusals import Refusal
from variants.checking import forces, leaders, powers, rules, stored, trial
from variants.checking.findings import TITLES, Case, Finding, wrong
from variants.compiling.compiler import compile_sources
from variants.models import Layer, Option

__all__ = ["TITLES", "Finding", "check"]

CHECKS = (*powers.CHECKS, *leaders.CHECKS, *forces.CHECKS, *rules.CHECKS)


def check(layers: Sequence[Layer]) -> list[Finding]:
    """What is wrong comes first. Rows that cannot be read hide the rest until they are mended."""
    return list(_findings(stored.Stack.of(layers)))


@lru_cache(maxsize=4)
def _findings(stack: stored.Stack) -> list[Finding]:
    """Remembered, since publishing mostly follows a check."""
    found = list(stack.unreadable())
    if not found:
        found = [*stack.oddities(), *_under_each_option(stack)]
    return sorted(dict.fromkeys(found), key=lambda each: (each.level != "wrong", list(TITLES).index(each.table)))


def _under_each_option(stack: stored.Stack) -> Iterator[Finding]:
    """The defaults, each other value on its own, and then every option changed at once."""
    seen = set(found := _examine(stack, {}, whole=True))
    yield from found
    others = [(each, value) for each in stack.options.values() for value in each.labels if value != each.default_value]
    choices = [({option.key: value}, _told(option, value), False) for option, value in others]
    choices.append(({option.key: value for option, value in others}, "With every option changed", True))
    for chosen, condition, whole in choices:
        playable = not any(each.level == "wrong" for each in seen)
        for each in _examine(stack, chosen, whole=whole, play=playable):
            if each not in seen:
                seen.add(each)
                yield replace(each, text=f"{condition}: {each.text}")


def _told(option: Option, value: bool | str) -> str:
    return f"If “{option.label}” is set to “{option.labels[value]}”"


def _examine(stack: stored.Stack, chosen: dict[str, bool | str], *, whole: bool, play: bool = True) -> list[Finding]:
    try:
        book = compile_sources(stack.sources, chosen)
    except (ValueError, KeyError, Refusal) as error:
        return [wrong("about", f"The tables cannot be put together. {trial.cause(error)}")]
    case = Case(book, stack.inherited, stack.optional_rules)
    found = [finding for each in CHECKS for finding in each(case)]
    # A choice that leaves the rules as they are needs no trial of its own.
    if play and (whole or stack.changes_rules(chosen)) and not any(each.level == "wrong" for each in found):
        found += trial.play(book, whole=whole)
    return found
