"""One row under its heads, with a reader for each sort of cell."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from decimal import Decimal

from eia_campaign.engine.month import Month
from eia_campaign.engine.refusals import Malformed
from eia_campaign.engine.values import CONTROL_CHARACTERS
from eia_campaign.rules.empires.notation.months import AT_START, NEVER
from eia_campaign.rules.empires.notation.text import folded, quoted, words_of
from variants.reading.dates import Calendar
from variants.reading.names import Names

YES = ("yes", "y", "true", "1", "x")
NO = ("no", "n", "false", "0")
SPREADSHEET_ERROR = re.compile(r"#(?:REF!|NAME\?|VALUE!|DIV/0!|NUM!|NULL!|N/A|#+)")


def amount(text: str, what: str) -> Decimal:
    digits = folded(text).replace("$", "").strip()
    if re.fullmatch(r"[0-9](?:[.,][0-9]{1,15})?e[+-]?0?[0-9]", digits):  # a spreadsheet's scientific format
        digits = f"{Decimal(digits.replace(',', '.')).normalize():f}"
    if not re.fullmatch(r"\+?[0-9]{1,4}(?:[.,][0-9]{1,2})?|\.5", digits):
        raise Malformed(f"The {what} must be a number from 0 to 9999, and {quoted(text)} is not.")
    return Decimal(digits.replace(",", "."))


def whole(text: str, what: str) -> int:
    number = amount(text, what)
    if number % 1:
        raise Malformed(f"The {what} must be a whole number, and {quoted(text)} is not.")
    return int(number)


def is_nothing(text: str) -> bool:
    return bool(NEVER.fullmatch(folded(text))) or text.lower() == "null"


@dataclass(frozen=True)
class Cells:
    by_column: Mapping[str, str]
    heading: str
    """The power under whose heading the row stands."""
    names: Names
    calendar: Calendar
    note: Callable[[str], None]
    """Tells the person of a reading that he may want to check."""

    def __getitem__(self, column: str) -> str:
        text = self.by_column.get(column, "")
        if SPREADSHEET_ERROR.fullmatch(text):
            raise Malformed(f"The {column} is a spreadsheet's error, {text}.")
        if CONTROL_CHARACTERS.search(text) or re.search("[\ufffd\ud800-\udfff]", text):
            raise Malformed(f"The {column} {quoted(text)} has a damaged letter. Type it again.")
        return text

    def needed(self, column: str) -> str:
        if not self[column]:
            verb = "are" if column == "ratings" else "is"
            raise Malformed(f"The {column} {verb} missing.")
        return self[column]

    def words(self, column: str, longest: int, *, needed: bool = False) -> str:
        text = self.needed(column) if needed else self[column]
        if len(text) > longest:
            raise Malformed(f"The {column} {quoted(text)} is longer than {longest} characters.")
        return text

    def count(self, column: str) -> int | None:
        return None if is_nothing(self[column]) else whole(self[column], column)

    def yes_or_no(self, column: str, *, asked: str = "") -> bool:
        """Reads an answer, which is yes if the cell is empty. `asked` names the column in a fault."""
        answer = words_of(self[column])
        if answer not in ("", *YES, *NO):
            subject = asked or f"The {column}"
            raise Malformed(f"{subject} must be yes or no, and {quoted(self[column])} is neither.")
        return answer not in NO

    def month(self, column: str, *, closing: bool = False) -> Month | None:
        """Reads a month, or gives None for the start or the end of the game."""
        text = self[column]
        if is_nothing(text) or (not closing and AT_START.fullmatch(folded(text))):
            return None
        return self.calendar.month(text, self.note, closing=closing)
