"""Checks of the powers and of what they hold."""

from collections.abc import Iterator
from itertools import combinations

from eia_campaign.engine.words import counted, listed
from eia_campaign.rules.base.calendar.dated_values import span
from eia_campaign.rules.empires.in_force import MEASURES
from eia_campaign.rules.empires.rulebook import Dated, PowerRow, Rulebook
from variants.checking.findings import Case, Finding, odd, wrong

FEWEST_POWERS = 2
MOST_POWERS = 12
NEAR_IN_COLOUR = 24  # in each of red, green and blue, out of 255


def number(case: Case) -> Iterator[Finding]:
    count = len(case.book.power)
    if not FEWEST_POWERS <= count <= MOST_POWERS:
        text = f"A campaign needs {FEWEST_POWERS} to {MOST_POWERS} powers, and this has {counted(count, 'power')}."
        yield wrong("starts", f"{text} A power is in play once it has a start.")
    for start in case.book.starts:
        if start.power not in case.book.power:
            yield wrong("starts", f"There is a start for {case.no_power(start.power)}.")
    for row in case.own(case.book.powers):
        if row.key not in case.book.power:
            yield odd("starts", f"{row.name} has no start, so it is not in play.")
        elif row.key in case.book.minor:
            yield wrong("minors", f"{row.name} is both a major power and a minor. Take out the minor.")


def _alike_in_colour(one: PowerRow, other: PowerRow) -> bool:
    shades = zip(bytes.fromhex(one.colour[1:]), bytes.fromhex(other.colour[1:]), strict=True)
    return all(abs(first - second) <= NEAR_IN_COLOUR for first, second in shades)


def markers(case: Case) -> Iterator[Finding]:
    for one, other in combinations(list(case.book.power.values())[: MOST_POWERS + 1], 2):
        both = f"The markers of {one.name} and {other.name}"
        if one.name.casefold() == other.name.casefold():
            yield wrong("powers", f"Two powers are named {one.name}.")
        if one.code.casefold() == other.code.casefold():
            yield odd("powers", f"{both} both read “{one.code}”.")
        if _alike_in_colour(one, other):
            yield odd("powers", f"{both} are alike in colour.")


def relations(case: Case) -> Iterator[Finding]:
    book = case.book
    kinds: dict[frozenset[str], str] = {}
    for row in book.relations:
        pair = frozenset((row.first, row.second))
        what = "A war" if row.kind == "war" else "An alliance"
        for key in sorted(pair - book.power.keys()):
            yield wrong("relations", f"{what} at the start names {case.no_power(key)}.")
        if len(pair) == 1:
            yield wrong("relations", f"{what} at the start names {book.name(row.first)} on both sides.")
        elif kinds.setdefault(pair, row.kind) != row.kind:
            yield wrong("relations", f"{book.name(row.first)} and {book.name(row.second)} start at war and allied.")


def minors(case: Case) -> Iterator[Finding]:
    for row in case.own(case.book.minors):
        if row.controller and row.controller not in case.book.power:
            yield wrong("minors", f"{row.name} is controlled by {case.no_power(row.controller)}.")
        elif row.controller and row.status == "neutral":
            yield wrong("minors", f"{row.name} is neutral, yet {case.book.name(row.controller)} controls it.")
        elif not row.controller and row.status != "neutral":
            yield wrong("minors", f"{row.name} is not neutral, yet no power controls it.")


def provinces(case: Case) -> Iterator[Finding]:
    for row in case.own(case.book.provinces):
        if row.owner and not case.is_country(row.owner):
            yield wrong("provinces", f"{row.name} belongs to “{row.owner}”, which is no power in play and no minor.")


def hulks(case: Case) -> Iterator[Finding]:
    for row in case.own(case.book.hulks):
        if row.minor not in case.book.minor:
            yield wrong("hulks", f"The hulks at {row.port} belong to “{row.minor}”, which is not a minor.")
        if row.appears and row.appears > case.book.end:
            yield odd("hulks", f"The hulks at {row.port} appear in {row.appears.name}, after the campaign has ended.")


def dates(book: Rulebook, table: str, subject: str, row: Dated) -> Iterator[Finding]:
    if row.first and row.last and row.last < row.first:
        yield wrong(table, f"{subject} ends in {row.last.name}, before it begins in {row.first.name}.")
    elif (row.first and row.first > book.end) or (row.last and row.last < book.start):
        yield odd(table, f"{subject} has a row that lies outside the campaign's dates, so it never applies.")


def overlap(book: Rulebook, one: Dated, other: Dated) -> str:
    """Names the first month that both rows cover, if there is one."""
    month = max(book.start, one.first or book.start, other.first or book.start)
    return month.name if one.covers(month) and other.covers(month) else ""


def values(case: Case) -> Iterator[Finding]:
    book = case.book
    rows = case.own(case.book.values)
    for at, row in enumerate(rows):
        subject = f"The {MEASURES[row.measure].name}"
        yield from dates(book, "values", subject, row)
        for key in row.powers:
            if key not in book.power:
                yield wrong("values", f"{subject} has a row for {case.no_power(key)}.")
        for earlier in rows[:at]:
            shared = [key for key in row.powers if key in earlier.powers]
            both_for_everyone = not row.powers and not earlier.powers
            alike = earlier.measure == row.measure and (shared or both_for_everyone)
            if not alike or earlier.value == row.value:
                continue
            if month := overlap(book, earlier, row):
                whose = f" of {listed(map(book.name, shared))}" if shared else ""
                spans = f"“{span(earlier)}” and “{span(row)}”"
                yield odd("values", f"{subject}{whose} has two rows for {month}: {spans}. The second wins.")
                break
