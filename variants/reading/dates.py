"""The dates of one table, with what spreadsheets do to them undone."""

import re
from collections.abc import Callable, Iterable
from datetime import date, timedelta

from eia_campaign.engine.month import Month
from eia_campaign.engine.refusals import Malformed
from eia_campaign.rules.empires.notation.months import USUAL_FIRST, USUAL_LAST, full_year, parts_of, written
from eia_campaign.rules.empires.notation.text import LONGEST, folded, quoted

DAY_ZERO = date(1899, 12, 30)  # from which spreadsheets count
MODERN = range(1900, 2100)


def day_comes_first(cells: Iterable[str]) -> bool | None:
    """In dates such as 01/08/1797, if the table's dates between them settle that."""
    dates = [
        parts
        for cell in cells
        if re.fullmatch(r"[0-9]{1,2}([./-] ?[0-9]{1,4}){2}.{0,15}", cell) and (parts := parts_of(cell))
    ]
    firsts, seconds = ({int(parts[at]) for parts in dates} for at in (0, 1))
    if dates and (max(firsts) > 12) != (max(seconds) > 12):
        return max(firsts) > 12
    # A month that is made into a date falls on the first.
    made = len(firsts | seconds) > 2 or all(int(parts[2][:4]) in MODERN for parts in dates)
    return firsts == {1} if made and {1} in (firsts, seconds) else None


class Calendar:
    def __init__(self, first: Month | None, last: Month | None, cells: Iterable[str]) -> None:
        self.known = bool(first or last)
        self.first, self.last = first or last or USUAL_FIRST, last or first or USUAL_LAST
        self.day_first = day_comes_first(cells)

    def month(self, text: str, note: Callable[[str], None], *, closing: bool = False) -> Month:
        """`closing` makes a bare year its December."""
        counted = re.fullmatch(r"(-?[0-9]{5})(?:[.,]0+)?", folded(text[:LONGEST]))
        found = written(str(DAY_ZERO + timedelta(int(counted[1]))) if counted else text, self.day_first)
        year, years = found.year, f"{self.first.year} to {self.last.year}"
        if year < 100:
            year = full_year(text, year, self.first, self.last)
            note(f"A year of two digits is read as one in or near {years}.")
        elif year in MODERN and self.last.year < MODERN.start:
            # Given Jan-05, some spreadsheets store the fifth of January of the year in which it was typed.
            if found.number is None or (found.day or 1) != 1 or (year >= 2020 and not self.known):
                raise Malformed(
                    f"{quoted(text)} is in {year}, and the month that was meant cannot be told from it. "
                    "Format the cell as text and type it again, such as Aug 1797."
                )
            year = full_year(text, year, self.first, self.last)
            note(f"A date that a spreadsheet has moved to modern times is put back in or near {years}.")
        elif not min(1600, self.first.year) <= year <= max(MODERN.start, self.last.year + 100):
            raise Malformed(f"{quoted(text)} is in the year {year}, which is far from {years}.")
        if found.number is None:
            note(f"A year without a month is read as its {'December' if closing else 'January'}.")
        return Month.of(year, found.number or (12 if closing else 1))
