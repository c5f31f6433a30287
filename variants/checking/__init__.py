"""Explains what is wrong or odd in a stack of layers. What is wrong cannot be played, and what is odd can."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from eia_campaign.engine.refusals import Refusal
from variants.checking import stored, trial
from variants.checking.countries import unknown_countries
from variants.checking.findings import HEADING, Case, Finding, wrong
from variants.compiling.compiler import compile_sources
from variants.models import Layer
from variants.registry import TABLES

__all__ = ["Finding", "check"]


def check(layers: Sequence[Layer]) -> list[Finding]:
    """Lists the findings, with what is wrong first. Rows that cannot be read hide the rest until they are mended."""
    return list(_findings(stored.Stack.of(layers)))


@lru_cache(maxsize=4)
def _findings(stack: stored.Stack) -> list[Finding]:
    """Checks a stack. The answer is cached, since publishing mostly follows a check."""
    found = list(stack.unreadable())
    if not found:
        found = [*stack.oddities(), *_under_each_option(stack)]
    tables = [HEADING, *TABLES]
    return sorted(dict.fromkeys(found), key=lambda each: (each.level != "wrong", tables.index(each.table)))


def _under_each_option(stack: stored.Stack) -> Iterator[Finding]:
    """Checks the rules under the default options, and then adds whatever is new under other choices."""
    found = _examine(stack, {}, whole=True)
    yield from found
    seen = set(found)
    for chosen, condition, whole in _other_choices(stack):
        playable = not any(each.level == "wrong" for each in seen)
        for each in _examine(stack, chosen, whole=whole, play=playable):
            if each not in seen:
                seen.add(each)
                yield replace(each, text=f"{condition}: {each.text}")


def _other_choices(stack: stored.Stack) -> Iterator[tuple[dict[str, bool | str], str, bool]]:
    """Yields each other value on its own and then all at once, with its words and whether it gets a whole trial."""
    all_changed = {}
    for option in stack.options.values():
        for value, label in option.labels.items():
            if value != option.default_value:
                all_changed[option.key] = value
                yield {option.key: value}, f"If “{option.label}” is set to “{label}”", False
    yield all_changed, "With every option changed", True


def _examine(stack: stored.Stack, chosen: dict[str, bool | str], *, whole: bool, play: bool = True) -> list[Finding]:
    try:
        book = compile_sources(stack.sources, chosen)
    except (ValueError, KeyError, Refusal) as error:
        return [wrong(HEADING, f"The tables cannot be put together. {trial.cause(error)}")]
    case = Case(book, stack.inherited, stack.optional_rules)
    found = list(_check_each_table(case))
    # A choice that leaves the rules as they are needs no trial of its own.
    if play and (whole or stack.changes_rules(chosen)) and not any(each.level == "wrong" for each in found):
        found += trial.play(book, whole=whole)
    return found


def _check_each_table(case: Case) -> Iterator[Finding]:
    for table in TABLES.values():
        if not table.is_original:  # the original tables check their countries in their own words
            yield from unknown_countries(case, table)
        for each in table.checks:
            yield from each(case)
