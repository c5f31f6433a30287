"""The registry's readers, with the defaults filled in."""

from eia_campaign.engine.month import Month
from eia_campaign.engine.refusals import NotFound
from eia_campaign.engine.words import listed
from variants.models import Row
from variants.pasting.plain import plain_kind
from variants.reading.kinds import Kind
from variants.reading.names import Names
from variants.reading.report import Reading
from variants.reading.tables import read_table
from variants.registry import TABLES, row_models


def kinds() -> dict[str, Kind]:
    """Gives the kind of every table that can be pasted, by the table's name."""
    found = {}
    for model in row_models():
        if reader := TABLES[model.table].reader:
            found[model.table] = reader.kind or plain_kind(model)
    return found


def kind_named(table: str) -> Kind:
    known = kinds()
    if table not in known:
        raise NotFound(f"A table is one of {listed(known, 'or')}.")
    return known[table]


def read(
    kind: Kind, content: bytes | str, names: Names, *, first: Month | None = None, last: Month | None = None
) -> Reading:
    """Reads one kind of table from a file that may hold the other kinds too."""
    others = [other for other in kinds().values() if other is not kind]
    return read_table(kind, content, names, first=first, last=last, others=others)


def example_row(kind: Kind) -> str:
    reader = TABLES[kind.name].reader
    return reader.example if reader else ""


def preview(row: Row, names: Names) -> tuple[str, str]:
    """Gives a row's name, and the rest of it in words."""
    table = TABLES[row.table]
    if table.reader and table.reader.preview:
        return table.reader.preview(row, names)
    called, *cells = table.in_words(row, names.name)
    labelled = zip(table.columns[1:], cells, strict=True)
    return called, ", ".join(f"{column.label.lower()} {cell}" for column, cell in labelled if cell)
