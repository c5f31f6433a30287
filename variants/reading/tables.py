"""Finds a table's rows among a file's lines. Each line is understood, passed over in plain view, or a fault."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise, zip_longest

from eia_campaign.engine.month import Month
from eia_campaign.engine.refusals import Malformed, TooLarge
from eia_campaign.engine.words import listed
from eia_campaign.rules.empires.notation.text import quoted
from variants.reading.cells import Cells
from variants.reading.dates import Calendar
from variants.reading.decoding import decode
from variants.reading.kinds import Kind
from variants.reading.lines import LARGEST_FILE, MOST_ROWS, TOO_MANY_ROWS, Line
from variants.reading.names import Names
from variants.reading.rows import Understood
from variants.reading.texts import text_lines
from variants.reading.web_pages import is_web_page, page_lines
from variants.reading.workbooks import workbook_lines

MOST_FAULTS = 50
XLSX = b"PK\x03\x04"
OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old Excel or Word file, or one with a password",
    b"%PDF": "a PDF",
    b"{\\rtf": "a word processor's file",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a packed file",
}
LIKE_A_ROW = re.compile(r"\(\$?[0-9.]+ ?/|\b[0-9][.-][0-9][.-][0-9][.-][A-Z]\b")  # values or ratings
ASIDE = re.compile(r"(?:#(?![A-Z/0#]+[!?]?$)|//|(?:grand |sub)?totals?:?$|sum$)", re.IGNORECASE)


@dataclass(frozen=True)
class Placed:
    line: Line
    by_column: dict[str, str]
    heading: str


@dataclass
class Reading:
    kind: Kind
    rows: list[tuple[Line, Understood]] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    skipped: list[list[Line]] = field(default_factory=list)
    unspoken: set[str] = field(default_factory=set)
    """The fields for which it has no column."""
    noted: dict[str, list[int]] = field(default_factory=dict)

    def note(self, line: Line | None, text: str) -> None:
        rows = self.noted.setdefault(text, [])
        if line and line.number not in rows[-1:]:
            rows.append(line.number)

    @property
    def notes(self) -> list[str]:
        def at(rows: list[int]) -> str:
            more = f" and {len(rows) - 5} more" if len(rows) > 5 else ""
            return f"Row{'s' * (len(rows) > 1)} {', '.join(map(str, rows[:5]))}{more}: " if rows else ""

        return [at(rows) + text for text, rows in self.noted.items()]

    @property
    def passed_over(self) -> list[str]:
        """A few lines are each shown. Of a longer stretch, its ends are."""

        def shown(line: Line) -> str:
            return f"{line.where if line.number else 'Outside the rows'}: {quoted(' '.join(line.filled))}"

        return [
            text
            for run in self.skipped
            for text in (
                map(shown, run) if len(run) < 6 else (f"{shown(run[0])} and {len(run) - 1} more lines", shown(run[-1]))
            )
        ]


def _columns(reading: Reading, line: Line) -> list[str | None]:
    """None stands for a column with no head, and an empty name for one whose head we do not know."""
    columns = [reading.kind.column(cell) or "" if cell else None for cell in line.cells]
    for cell, column in zip(line.cells, columns, strict=True):
        if column and columns.count(column) > 1:
            raise Malformed(f"{line.where}: two columns give the {column}. Remove or rename one of them.")
        if column == "":
            reading.note(None, f"The column {quoted(cell)} is not read. The usual heads are: {reading.kind.example}.")
    return columns


def _usual_columns(kind: Kind, line: Line) -> list[str | None] | None:
    """For a row with no heads above it, if its telltale cell is where the usual order puts it."""
    for order in (kind.usual, kind.usual[1:]) if kind.by_power else (kind.usual,):
        if (at := order.index(kind.telltale)) < len(line.cells) and kind.tells(line.cells[at]):
            return list(order)
    return None


def _may_be_a_row(kind: Kind, line: Line) -> bool:
    return len(line.filled) > 2 or any(map(LIKE_A_ROW.search, line.cells)) or bool(_usual_columns(kind, line))


def _is_a_remark(line: Line, following: Line | None, columns: Sequence[str | None], kind: Kind) -> bool:
    """A lone cell may be a title or a footnote, and may be a row that lacks the rest."""
    text = line.filled[0]
    if line.fault or LIKE_A_ROW.search(text) or kind.tells(text) or (line.cells[0] != text and columns[0] is not None):
        return False
    among_rows = following and not following.outside and len(following.filled) > 1 and not kind.heads(following.cells)
    if re.search("[\t;,|].*[\t;,|]", text) and re.search("[0-9]", text) and " " not in text[:3] and ":" not in text:
        return False
    return len(text.split()) > 3 or ":" in text or text[0] in "*(" or not (among_rows or len(line.cells) > 1)


def _placed(reading: Reading, lines: list[Line], names: Names, others: Sequence[Kind]) -> Iterator[Placed]:
    kind, heading = reading.kind, ""
    headed = any(kind.heads(line.cells) for line in lines)
    for line in () if headed else lines[:20]:
        if len(known := {kind.column(cell) for cell in line.filled} - {None}) > max(1, len(line.filled) // 2):
            lacking = next(column for column in kind.needed[0] if column not in known)
            raise Malformed(f"{line.where}: no column gives the {lacking}. The usual heads are: {kind.example}.")
    columns: list[str | None] | None = None
    # Without heads, a first row with a slip in it must not pass for a title.
    usual = None if headed else next(filter(None, (_usual_columns(kind, line) for line in lines)), None)
    earlier: list[str | None] = []
    run: list[Line] = []
    spent = False  # the heading has had its rows, so it does not reach past other text to another table
    for line, following in zip_longest(lines, lines[1:]):
        filled = line.filled
        lone = len(set(filled)) == 1
        if kind.heads(line.cells):
            columns = earlier = _columns(reading, line)
            heading = "" if spent and run else heading
        elif lone and kind.by_power and (power := names.heading(filled[0])):
            heading, spent = power, False
            if line.outside:
                continue
        else:
            if line.outside or any(other.heads(line.cells) for other in others):
                columns = None
            elif usual and not columns and _may_be_a_row(kind, line):
                columns = usual
                reading.note(None, f"There are no heads, so the columns are read as: {', '.join(map(str, columns))}.")
            elif not columns and len(line.cells) == len(earlier) and kind.telltale in earlier:
                columns = earlier if kind.tells(line.cells[earlier.index(kind.telltale)]) else None
            if not columns or ASIDE.match(filled[0]) or (lone and _is_a_remark(line, following, columns, kind)):
                if filled and (line.number or line.sheet or len(run) or line is not lines[0]):
                    reading.skipped += [] if run else [run]
                    run.append(line)
                continue
            heading, spent = "" if spent and any(each.outside for each in run) else heading, True
            pairs = list(zip_longest(columns, line.cells))
            stray = [cell for column, cell in pairs[len(columns) :] if cell]
            if any(cell for column, cell in pairs[: len(columns)] if column is None):
                reading.note(line, "A cell in a column without a head is not read.")
            if stray or line.fault:
                cause = line.fault or f"{quoted(stray[0])} is under no head. Does a cell hold the separator, unquoted?"
                reading.faults.append(f"{line.where}: {cause}")
            else:
                there = pairs if headed else pairs[: len(line.cells)]
                yield Placed(line, {column: cell or "" for column, cell in there if column}, heading)
        run = []


def _carry_powers_down(reading: Reading, rows: list[Placed]) -> None:
    """Merged cells leave the power on the first of its rows alone. If any is repeated, a gap is a slip instead."""
    column = reading.kind.by_power
    powers = [row.by_column.get(column) for row in rows]
    if not reading.kind.carries_down:
        return
    if any(one and one == other for one, other in pairwise(powers)):
        return
    for above, row in pairwise(rows):
        if row.by_column.get(column) == "" and not row.heading and above.by_column.get(column):
            row.by_column[column] = above.by_column[column]
            reading.note(row.line, "An empty power is read as that of the row above.")


def _as_a_heading(kind: Kind, line: Line, names: Names) -> str:
    if not kind.by_power or len(line.filled) > 1 or not line.filled[0].replace(" ", "").isalpha():
        return ""
    return f" If {quoted(line.filled[0])} is a heading, it must name one of {listed(names.powers.values(), 'or')}."


def _lines(reading: Reading, content: bytes | str, names: Names) -> list[Line]:
    if len(content) > LARGEST_FILE:
        raise TooLarge("A file can be at most 5 MB.")
    if isinstance(content, bytes) and content.startswith(XLSX):
        return workbook_lines(content)
    text = _text_of(reading, content) if isinstance(content, bytes) else content
    if re.search("Ã[\x80-\xbf]", text):
        reading.note(None, "Some letters look garbled, such as Ã¼ for ü. Check the names.")
    if is_web_page(text):
        return page_lines(text)
    return text_lines(text.removeprefix("\ufeff"), reading.kind, names)


def _text_of(reading: Reading, content: bytes) -> str:
    for start, what in OTHER_FORMATS.items():
        if content.startswith(start):
            raise Malformed(f"This is {what}. Save the table as xlsx or CSV, or copy and paste it.")
    text, encoding = decode(content)
    if not encoding.startswith("utf"):
        reading.note(None, f"The file is not UTF-8, and was read as {encoding}. Check the letters with accents.")
    return text


def read_table(
    kind: Kind,
    content: bytes | str,
    names: Names,
    *,
    first: Month | None = None,
    last: Month | None = None,
    others: Sequence[Kind] = (),
) -> Reading:
    """Raises `Malformed` or `TooLarge` for the file as a whole. The faults of single rows are in the answer."""
    reading = Reading(kind)
    lines = _lines(reading, content, names)
    rows = list(_placed(reading, lines, names, others))
    if len(rows) + len(reading.faults) > MOST_ROWS:
        raise TooLarge(TOO_MANY_ROWS)
    if not rows and not reading.faults:
        found = "has heads but no rows" if any(kind.heads(line.cells) for line in lines) else "has no row of heads"
        raise Malformed(
            f"No {kind.name} were found: this {found if lines else 'is empty'}. The usual heads are: {kind.example}."
        )
    _carry_powers_down(reading, rows)
    given = {column for row in rows for column in row.by_column}
    reading.unspoken = {name for name, columns in kind.optional.items() if given.isdisjoint(columns)}
    calendar = Calendar(first, last, (row.by_column.get(column, "") for row in rows for column in kind.months))
    read = kind.reader()
    seen: dict[tuple[object, ...], Line] = {}
    for row in rows:
        try:
            found_row = read(Cells(row.by_column, row.heading, names, calendar, partial(reading.note, row.line)))
            twin = seen.setdefault(tuple(getattr(found_row, name) for name in kind.identity), row.line)
            if twin is not row.line:
                raise Malformed(f"It gives again what row {twin.number} gives. Keep one of them.")
            reading.rows.append((row.line, found_row))
        except Malformed as fault:
            reading.faults.append(f"{row.line.where}: {fault.message}{_as_a_heading(kind, row.line, names)}")
    if (more := len(reading.faults) - MOST_FAULTS) > 0:
        reading.faults[MOST_FAULTS:] = [f"{more:,} more rows have faults."]
    return reading
