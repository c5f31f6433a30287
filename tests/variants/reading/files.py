"""One small roster, saved in the ways that people save it."""

import csv
import io

from openpyxl import Workbook

from variants.pasting import readers
from variants.reading.names import Names

NAMES = Names.shipped()
HEADS = ["Power", "Name", "Ratings", "Arrival", "Elimination"]
ROSTER = [
    HEADS,
    ["Prussia", "Möllendorf", "3.3.2.B", "At Start", "Oct 1802"],
    ["Prussia", "Rüchel", "2.1.2.C*", "Aug 1797", ""],
    ["Spain", "Peña", "Admiral", "Mar 1801", "Jan 1805"],
]
MEANT = [
    ("prussia", "Möllendorf", "3.3.2.B", "start", "1802-10"),
    ("prussia", "Rüchel", "2.1.2.C*", "1797-08", None),
    ("spain", "Peña", "Admiral", "1801-03", "1805-01"),
]


def separated(rows, separator=",", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **options).writerows(rows)
    return text.getvalue()


def workbook(**sheets):
    book = Workbook()
    file = io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def page(rows):
    return "<table>" + "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) for row in rows) + "</table>"


def by_power(write):
    groups = {power: [row[1:] for row in ROSTER if row[0] in ("Power", power)] for power in ("Prussia", "Spain")}
    return "".join(f"{power.upper()}\n{write(rows)}\n" for power, rows in groups.items())


def dated(*dates):
    """The roster with its four dates written otherwise."""
    other = dict(zip(("Oct 1802", "Aug 1797", "Mar 1801", "Jan 1805"), dates, strict=True))
    return [[other.get(cell, cell) for cell in row] for row in ROSTER]


def read(kind, content, **years):
    return readers.read(readers.kind_named(kind), content, NAMES, **years)


def values(kind, content, fields=5, **years):
    reading = read(kind, content, **years)
    assert reading.faults == []
    return [tuple(row.model_dump(mode="json").values())[:fields] for _, row in reading.rows]
