"""A statement as a file for a spreadsheet. People's words must stay words there, and never become a formula."""

import csv
import io
from decimal import Decimal

from openpyxl import Workbook
from openpyxl.styles import Font

Cell = str | Decimal


def as_csv(rows: list[list[Cell]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@")) else cell for cell in row]
        for row in rows
    )
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel misreads accents


def as_xlsx(rows: list[list[Cell]]) -> bytes:
    book, file = Workbook(), io.BytesIO()
    worksheet = book.worksheets[0]
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            cell = worksheet.cell(number, column, value)
            cell.font = Font(bold=number <= 2)
            if isinstance(value, str):
                cell.data_type = "s"
    worksheet.column_dimensions["A"].width = 70
    book.save(file)
    return file.getvalue()


FORMATS = {
    "csv": (as_csv, "text/csv; charset=utf-8"),
    "xlsx": (as_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
}
