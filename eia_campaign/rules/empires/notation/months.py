"""Months as people and spreadsheets write them: Aug 1797, 1789 January, 1/05, Aug-97, 01.08.1797."""

import re
from dataclasses import dataclass

from eia_campaign.engine.month import NAMES, Month
from eia_campaign.engine.refusals import Malformed
from eia_campaign.rules.empires.notation.text import folded, quoted

# The hundred years in which a two-digit year falls when no variant says otherwise.
USUAL_FIRST, USUAL_LAST = Month.of(1760, 1), Month.of(1859, 12)
FARTHEST = 30  # years outside the variant's own at which a two-digit year is still taken to be meant
AT_START = re.compile(r"(?:(?:at|from) )?(?:the )?(?:game )?(?:start|beginning|set[ -]?up)(?: of (?:the )?game)?\.?")
NEVER = re.compile(r"(?:never|none|no|n/?a|-+|(?:at )?(?:the )?(?:game )?end(?: of (?:the )?game)?)?[.*]?")
SPECIAL = re.compile(r"^(?:see )?special(?: rules?)?\b[ :,.-]*")
REMARK = re.compile(r"[(\[]([^()\[\]]*)[)\]]$")
TIME_OF_DAY = re.compile(r"[ t,]+[0-9]{1,2}:[0-9]{2}(?::[0-9]{2}(?:\.[0-9]+)?)?(?: ?[ap]m)?(?:z| ?[+-][0-9:]{4,5})?$")
IDLE = re.compile(
    r"(?<=[0-9])(?:st|nd|rd|th)\b|\bof\b|^(?:mon|tue|wed|thu|fri|sat|sun)(?:[a-z]*day)?\b|(?<=^[0-9]{4})\.0+$"
)
# A spreadsheet writes month names in the language of its computer.
ABROAD = (
    "januar janvier enero gennaio janner", "februar fevrier febrero febbraio", "marz mrz maerz mars marzo maart mrt",
    "avril abril aprile", "mai mayo maggio mei", "juni juin junio giugno", "juli juillet julio luglio", "aout agosto",
    "septembre septiembre settembre", "oktober octobre octubre ottobre", "novembre noviembre",
    "dezember decembre diciembre dicembre",
)  # fmt: skip


@dataclass(frozen=True)
class Written:
    """A date as far as its text goes. A year below 100 lacks its century."""

    year: int
    number: int | None = None
    day: int | None = None


def _month_named(word: str) -> int | None:
    found = [
        number
        for number, (name, others) in enumerate(zip(NAMES, ABROAD, strict=True), 1)
        if len(word) > 2 and any(each.startswith(word) for each in (name.lower(), *others.split()))
    ]
    return found[0] if len(found) == 1 else None


def parts_of(text: str) -> list[str]:
    typed = IDLE.sub(" ", TIME_OF_DAY.sub("", folded(text)))
    if compact := re.fullmatch("(1[6-9][0-9]{2}|20[0-9]{2})([01][0-9])([0-3][0-9])?", typed):
        return list(filter(None, compact.groups()))
    return re.findall(r"[0-9]+|[a-z]+|[^\s.,/'*-]", typed)


def written(text: str, day_first: bool | None = None) -> Written:
    parts = parts_of(text)
    digits = [part for part in parts if re.fullmatch("[0-9]{1,2}|[1-9][0-9]{3}", part)]
    named = [number for part in parts if (number := _month_named(part))]
    years = [part for part in digits if len(part) == 4] or [part for part in digits if int(part) > 31]
    unread = Malformed(f"{quoted(text)} is not a month. Write it such as Aug 1797 or 1797-08.")
    if not digits or len(digits) + len(named) != len(parts) or len(parts) > 3 or len(named) > 1 or len(years) > 1:
        raise unread
    year = years[0] if years else digits[-1]
    year_at = digits.index(year) if years else len(digits) - 1
    rest = named + [int(part) for at, part in enumerate(digits) if at != year_at]
    if len(year) == 1 and not (named and parts[0] == year and len(parts) == 2):  # 5-Jan is a spreadsheet's Jan-05
        raise unread
    if not rest:
        if len(year) < 4:
            raise unread
        return Written(int(year))
    if len(rest) == 2 and not named and year_at:
        if day_first is None and rest[0] != rest[1] and max(rest) <= 12 and min(rest) >= 1:
            raise Malformed(
                f"{quoted(text)} could be in {NAMES[rest[0] - 1]} or in {NAMES[rest[1] - 1]}. Write the month's name."
            )
        if rest[0] > 12 or (day_first and rest[1] <= 12):
            rest.reverse()
    if not 1 <= rest[0] <= 12:
        raise Malformed(f"{quoted(text)} is not a month: a year has no month {rest[0]}.")
    if rest[1:] and not 1 <= rest[1] <= 31:
        raise Malformed(f"{quoted(text)} is not a date: a month has no day {rest[1]}.")
    return Written(int(year), *rest)


def full_year(text: str, year: int, first: Month | None, last: Month | None) -> int:
    """The year that ends in these two digits and lies in the variant's years, or else close to them."""
    low, high = (first or last or USUAL_FIRST).year, (last or first or USUAL_LAST).year
    years = range(1000 + year % 100, 3000, 100)
    found = [each for each in years if low <= each <= high] or [
        each for each in years if low - FARTHEST <= each <= high + FARTHEST
    ]
    if len(found) != 1:
        why = f"could be in {' or '.join(map(str, found))}" if found else f"is far from the years {low} to {high}"
        raise Malformed(f"{quoted(text)} {why}. Write the year in full.")
    return found[0]


def read_month(text: str, *, first: Month | None = None, last: Month | None = None, closing: bool = False) -> Month:
    """`first` and `last` are the variant's: they give a century, and a meaning to “At Start”.

    They are not bounds: a month outside them is for the caller to judge.
    A bare year is its January, or its December if it is `closing` a span.
    """
    typed = folded(text)
    if not typed:
        raise Malformed("Write a month, such as Aug 1797.")
    if first and AT_START.fullmatch(typed):
        return first
    if NEVER.fullmatch(typed):
        raise Malformed(f"{quoted(text)} names no month. Write one such as Aug 1797, or leave this empty if it can be.")
    plain = REMARK.sub("", SPECIAL.sub("", typed)).strip()
    date = written(text if plain == typed or not plain else plain)
    year = date.year if date.year >= 100 else full_year(text, date.year, first, last)
    return Month.of(year, date.number or (12 if closing else 1))


def write_month(month: Month) -> str:
    return month.short_name
