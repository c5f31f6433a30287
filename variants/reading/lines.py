"""What every format is first turned into, and the limits that all of them share."""

from collections.abc import Iterable
from dataclasses import dataclass

from eia_campaign.engine.refusals import TooLarge
from eia_campaign.rules.empires.notation.text import tidy

LARGEST_FILE = 5 * 1024 * 1024
LARGEST_UNPACKED = 50 * 1024 * 1024
MOST_ROWS = 10_000
MOST_LINES = MOST_ROWS + 2_000  # with titles, heads and whatever else stands around the rows
MOST_COLUMNS = 200
DEEPEST = 20
TOO_MANY_ROWS = f"A table can have at most {MOST_ROWS:,} rows."
TOO_DEEP = f"The file is nested more than {DEEPEST} deep."


@dataclass(frozen=True)
class Line:
    number: int
    """Its number, as the person's own editor or spreadsheet counts it."""
    cells: tuple[str, ...]
    sheet: str = ""
    outside: bool = False
    """It stands between tables, as a heading or a paragraph does."""
    fault: str = ""

    @classmethod
    def of(cls, number: int, cells: Iterable[str], sheet: str = "", *, outside: bool = False) -> "Line":
        kept = [tidy(cell) if cell else "" for cell in cells]
        if any(kept[MOST_COLUMNS:]):
            raise TooLarge(f"Row {number} has more than {MOST_COLUMNS} columns.")
        return cls(number, tuple(map(_unguarded, kept[:MOST_COLUMNS])), sheet, outside)

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def where(self) -> str:
        return f"Row {self.number} of the sheet “{self.sheet}”" if self.sheet else f"Row {self.number}"


def _unguarded(cell: str) -> str:
    """Takes off the marks by which a spreadsheet keeps a cell as text."""
    if cell.startswith('="') and cell.endswith('"'):
        cell = cell[2:-1]
    if cell.startswith("'") and cell[1:2].isdigit():
        cell = cell[1:]
    return cell


def collected(lines: Iterable[Line]) -> list[Line]:
    """Lists the lines that are not blank. It stops reading as soon as there are too many."""
    kept = []
    for line in lines:
        if any(line.cells):
            kept.append(line)
        if len(kept) > MOST_LINES:
            raise TooLarge(TOO_MANY_ROWS)
    return kept
