"""What came of reading a table: its rows, its faults, and whatever the person should check."""

from dataclasses import dataclass, field

from eia_campaign.rules.empires.notation.text import quoted
from variants.reading.kinds import Kind
from variants.reading.lines import Line
from variants.reading.rows import Understood

MOST_LISTED = 5


@dataclass
class Reading:
    kind: Kind
    rows: list[tuple[Line, Understood]] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    skipped: list[list[Line]] = field(default_factory=list)
    """Each stretch of lines that are no rows."""
    unspoken: set[str] = field(default_factory=set)
    """The fields for which the table has no column."""
    noted: dict[str, list[int]] = field(default_factory=dict)
    """Each note, with the numbers of the rows that it is about."""

    def note(self, line: Line | None, text: str) -> None:
        numbers = self.noted.setdefault(text, [])
        if line and line.number not in numbers[-1:]:
            numbers.append(line.number)

    @property
    def notes(self) -> list[str]:
        return [_rows_numbered(numbers) + text for text, numbers in self.noted.items()]

    @property
    def passed_over(self) -> list[str]:
        """The skipped lines in words. Of a long stretch, only the ends are shown."""
        texts: list[str] = []
        for stretch in self.skipped:
            if len(stretch) <= MOST_LISTED:
                texts += map(_shown, stretch)
            else:
                texts += [f"{_shown(stretch[0])} and {len(stretch) - 1} more lines", _shown(stretch[-1])]
        return texts


def _rows_numbered(numbers: list[int]) -> str:
    if not numbers:
        return ""
    noun = "Rows" if len(numbers) > 1 else "Row"
    listed = ", ".join(map(str, numbers[:MOST_LISTED]))
    more = f" and {len(numbers) - MOST_LISTED} more" if len(numbers) > MOST_LISTED else ""
    return f"{noun} {listed}{more}: "


def _shown(line: Line) -> str:
    where = line.where if line.number else "Outside the rows"
    return f"{where}: {quoted(' '.join(line.filled))}"
