"""Finds a table's rows among a file's lines, and puts each cell under its column."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, zip_longest
from typing import TypeAlias

from eia_campaign.engine.refusals import Malformed
from eia_campaign.rules.empires.notation.text import quoted
from variants.reading.kinds import Kind
from variants.reading.lines import Line
from variants.reading.names import Names
from variants.reading.report import Reading

LIKE_A_ROW = re.compile(r"\(\$?[0-9.]+ ?/|\b[0-9][.-][0-9][.-][0-9][.-][A-Z]\b")  # values or ratings
ASIDE = re.compile(r"(?:#(?![A-Z/0#]+[!?]?$)|//|(?:grand |sub)?totals?:?$|sum$)", re.IGNORECASE)

Columns: TypeAlias = list[str | None]
"""The column at each place in a line. None is a place with no head, and "" is one whose head we do not know."""


@dataclass(frozen=True)
class Placed:
    line: Line
    by_column: dict[str, str]
    heading: str
    """The power under whose heading the row stands."""


def placed_rows(reading: Reading, lines: list[Line], names: Names, others: Sequence[Kind]) -> list[Placed]:
    """Lists the rows. Faults, notes and the lines that are passed over go into `reading`."""
    finder = RowFinder(reading, lines, names, others)
    for line, following in zip_longest(lines, lines[1:]):
        finder.take(line, following)
    return finder.rows


class RowFinder:
    """Goes down the lines, and remembers the heads and the heading under which it stands."""

    def __init__(self, reading: Reading, lines: list[Line], names: Names, others: Sequence[Kind]) -> None:
        self.reading = reading
        self.kind = reading.kind
        self.lines = lines
        self.names = names
        self.others = others
        self.has_heads = any(self.kind.heads(line.cells) for line in lines)
        self.usual: Columns | None = None
        if not self.has_heads:
            _refuse_incomplete_heads(self.kind, lines)
            # Any row may give the order, so that a first row with a slip in it does not pass for a title.
            orders = (_usual_columns(self.kind, line) for line in lines)
            self.usual = next(filter(None, orders), None)
        self.rows: list[Placed] = []
        self.columns: Columns | None = None
        """The columns in force, or None between tables."""
        self.last_heads: Columns = []
        self.heading = ""
        self.heading_has_rows = False
        """Once it has, it does not reach past other text to another table."""
        self.skipping: list[Line] = []
        """The lines that have been passed over since the last row, heads or heading."""

    def take(self, line: Line, following: Line | None) -> None:
        if self.kind.heads(line.cells):
            self._take_heads(line)
            return
        if power := self._power_heading(line):
            self._take_heading(line, power)
            return
        columns = self._columns_for(line)
        self.columns = columns
        if not columns or ASIDE.match(line.filled[0]) or _is_a_remark(line, following, columns, self.kind):
            self._skip(line)
        else:
            self._take_row(line, columns)

    def _take_heads(self, line: Line) -> None:
        self.last_heads = _columns(self.reading, line)
        self.columns = self.last_heads
        if self.heading_has_rows and self.skipping:
            self.heading = ""
        self.skipping = []

    def _power_heading(self, line: Line) -> str | None:
        if self.kind.by_power and _is_lone(line):
            return self.names.heading(line.filled[0])
        return None

    def _take_heading(self, line: Line, power: str) -> None:
        self.heading = power
        self.heading_has_rows = False
        if not line.outside:
            self.skipping = []

    def _columns_for(self, line: Line) -> Columns | None:
        kind = self.kind
        if line.outside or any(other.heads(line.cells) for other in self.others):
            return None
        if self.columns:
            return self.columns
        if self.usual and _may_be_a_row(kind, line):
            order = ", ".join(map(str, self.usual))
            self.reading.note(None, f"There are no heads, so the columns are read as: {order}.")
            return self.usual
        # A table may go on after some text without giving its heads again.
        if len(line.cells) == len(self.last_heads) and kind.telltale in self.last_heads:
            telltale = line.cells[self.last_heads.index(kind.telltale)]
            return self.last_heads if kind.tells(telltale) else None
        return None

    def _skip(self, line: Line) -> None:
        is_the_files_title = line is self.lines[0] and not (line.number or line.sheet or self.skipping)
        if not line.filled or is_the_files_title:
            return
        if not self.skipping:
            self.reading.skipped.append(self.skipping)
        self.skipping.append(line)

    def _take_row(self, line: Line, columns: Columns) -> None:
        if self.heading_has_rows and any(each.outside for each in self.skipping):
            self.heading = ""
        self.heading_has_rows = True
        self.skipping = []
        pairs = list(zip_longest(columns, line.cells))
        if any(cell for column, cell in pairs[: len(columns)] if column is None):
            self.reading.note(line, "A cell in a column without a head is not read.")
        stray = [cell for cell in line.cells[len(columns) :] if cell]
        if stray or line.fault:
            cause = line.fault or f"{quoted(stray[0])} is under no head. Does a cell hold the separator, unquoted?"
            self.reading.faults.append(f"{line.where}: {cause}")
            return
        if not self.has_heads:  # then a short row says nothing of the columns that it lacks
            pairs = pairs[: len(line.cells)]
        by_column = {column: cell or "" for column, cell in pairs if column}
        self.rows.append(Placed(line, by_column, self.heading))


def _refuse_incomplete_heads(kind: Kind, lines: list[Line]) -> None:
    for line in lines[:20]:
        known = {kind.column(cell) for cell in line.filled} - {None}
        if len(known) > max(1, len(line.filled) // 2):
            lacking = next(column for column in kind.needed[0] if column not in known)
            raise Malformed(f"{line.where}: no column gives the {lacking}. The usual heads are: {kind.example}.")


def _columns(reading: Reading, line: Line) -> Columns:
    """Reads a row of heads."""
    columns = [(reading.kind.column(cell) or "") if cell else None for cell in line.cells]
    for cell, column in zip(line.cells, columns, strict=True):
        if column and columns.count(column) > 1:
            raise Malformed(f"{line.where}: two columns give the {column}. Remove or rename one of them.")
        if column == "":
            reading.note(None, f"The column {quoted(cell)} is not read. The usual heads are: {reading.kind.example}.")
    return columns


def _usual_columns(kind: Kind, line: Line) -> Columns | None:
    """Gives the usual order for a row with no heads above it, if its telltale cell is where that order puts it."""
    orders = [kind.usual]
    if kind.by_power:
        orders.append(kind.usual[1:])  # a heading may give the power
    for order in orders:
        at = order.index(kind.telltale)
        if at < len(line.cells) and kind.tells(line.cells[at]):
            return list(order)
    return None


def _may_be_a_row(kind: Kind, line: Line) -> bool:
    return len(line.filled) > 2 or any(map(LIKE_A_ROW.search, line.cells)) or bool(_usual_columns(kind, line))


def _is_lone(line: Line) -> bool:
    """Tells whether a line has one text only, which a merged cell may repeat."""
    return len(set(line.filled)) == 1


def _is_a_remark(line: Line, following: Line | None, columns: Columns, kind: Kind) -> bool:
    """Tells whether a line is a title or a footnote, and not a row that lacks all but one cell."""
    if not _is_lone(line):
        return False
    text = line.filled[0]
    is_indented = line.cells[0] != text and columns[0] is not None
    if line.fault or LIKE_A_ROW.search(text) or kind.tells(text) or is_indented:
        return False
    has_separators = re.search("[\t;,|].*[\t;,|]", text)
    if has_separators and re.search("[0-9]", text) and " " not in text[:3] and ":" not in text:
        return False
    if len(text.split()) > 3 or ":" in text or text[0] in "*(":
        return True
    among_rows = following and not following.outside and len(following.filled) > 1 and not kind.heads(following.cells)
    return not among_rows and len(line.cells) == 1


def carry_powers_down(reading: Reading, rows: list[Placed]) -> None:
    """Fills in the powers that merged cells leave empty. If a power is repeated anywhere, a gap is a slip instead."""
    if not reading.kind.carries_down:
        return
    column = reading.kind.by_power
    powers = [row.by_column.get(column) for row in rows]
    if any(one and one == other for one, other in pairwise(powers)):
        return
    for above, row in pairwise(rows):
        if row.by_column.get(column) == "" and not row.heading and above.by_column.get(column):
            row.by_column[column] = above.by_column[column]
            reading.note(row.line, "An empty power is read as that of the row above.")
