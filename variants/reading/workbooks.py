"""The sheets of an xlsx file."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from datetime import date
from typing import Any

import openpyxl
from defusedxml.ElementTree import iterparse

from eia_campaign.engine.month import NAMES
from eia_campaign.engine.refusals import Malformed, Refusal, TooLarge
from variants.reading.lines import DEEPEST, LARGEST_UNPACKED, MOST_LINES, TOO_DEEP, TOO_MANY_ROWS, Line, collected

MOST_PARTS = 2_000
MOST_ELEMENTS = 1_000_000
MOST_CELLS = 5_000_000  # with the empty ones before each row's last
MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"


def _inspect(archive: zipfile.ZipFile) -> None:
    """Refuses what would take long to open, or would open with cells missing."""
    parts = archive.infolist()
    # Unpacking stops at each part's stated size, so this sum can be trusted.
    if len(parts) > MOST_PARTS or sum(part.file_size for part in parts) > LARGEST_UNPACKED:
        raise TooLarge(f"Unpacked, a file can be at most 50 MB, in at most {MOST_PARTS:,} parts.")
    if not any(part.filename.startswith("xl/") for part in parts):
        raise Malformed("This is a packed file, but not an xlsx workbook. Save the table as xlsx or CSV.")
    rows = 0
    elements = 0
    for part in parts:
        if not part.filename.endswith((".xml", ".rels")):
            continue
        depth = 0
        for event, element in iterparse(archive.open(part), ("start", "end"), forbid_dtd=True):
            if event == "start":
                depth += 1
                elements += 1
            else:
                depth -= 1
            if depth > DEEPEST:
                raise TooLarge(TOO_DEEP)
            if event == "end" and element.tag == f"{MAIN}row":
                if any(len(cell) for cell in element):
                    rows += 1
                _refuse_bare_formulas(element)
                element.clear()
            if rows > MOST_LINES:
                raise TooLarge(TOO_MANY_ROWS)
            if elements > MOST_ELEMENTS:
                raise TooLarge("The workbook has too many cells.")


def _refuse_bare_formulas(row: Any) -> None:
    for cell in row:
        is_a_formula = cell.find(f"{MAIN}f") is not None
        has_a_result = cell.findtext(f"{MAIN}v") or cell.get("t") == "str"
        if is_a_formula and not has_a_result:
            raise Malformed(
                f"Row {row.get('r')}: cell {cell.get('r')} holds a formula without its result. "
                "Open the file in a spreadsheet and save it again."
            )


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, date):
        # Jul-13 was taken for a day of this year. The sheet shows 13-Jul, which still tells what was typed.
        shows_no_year = cell.number_format.lower().replace("\\", "") in ("d-mmm", "dd-mmm", "mmm-d", "mmm-dd")
        return f"{value.day:02}-{NAMES[value.month - 1][:3]}" if shows_no_year else value.isoformat()[:10]
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)


def _lines(content: bytes) -> Iterator[Line]:
    book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
    cells = 0
    for sheet in book.worksheets:
        name = sheet.title if len(book.worksheets) > 1 else ""
        yield Line.of(0, [sheet.title], name, outside=True)
        sheet.reset_dimensions()
        for number, row in enumerate(sheet.iter_rows(), 1):
            cells += len(row) + 4  # even an empty row takes time
            if cells > MOST_CELLS:
                raise TooLarge("The workbook has too many cells.")
            if any(cell.value is not None for cell in row):
                yield Line.of(number, map(_text, row), name)


def workbook_lines(content: bytes) -> list[Line]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive, warnings.catch_warnings(action="ignore"):
            _inspect(archive)
            return collected(_lines(content))
    except Refusal:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file
        raise Malformed("This workbook is damaged. Open it in a spreadsheet and save it again.") from error
