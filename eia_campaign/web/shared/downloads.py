"""A statement as a file for a spreadsheet. People's words must stay words there, and never become a formula."""

import csv
import io
from decimal import Decimal

from openpyxl import Workbook
from openpyxl.styles import Font

Cell = str | Decimal


def _never_a_formula(cell: Cell) -> Cell:
    if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")):
        return f"'{cell}"
    return cell


def as_csv(rows: list[list[Cell]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    for row in rows:
        writer.writerow(map(_never_a_formula, row))
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel misreads accents


def as_xlsx(rows: list[list[Cell]]) -> bytes:
    book = Workbook()
    file = io.BytesIO()
    worksheet = book.worksheets[0]
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            cell = worksheet.cell(number, column, value)
            cell.font = Font(bold=number <= 2)
            if isinstance(value, str):
                cell.data_type = "s"  # text, even if it looks like a formula
    worksheet.column_dimensions["A"].width = 70
    book.save(file)
    return file.getvalue()


FORMATS = {
    "csv": (as_csv, "text/csv; charset=utf-8"),
    "xlsx": (as_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
}
