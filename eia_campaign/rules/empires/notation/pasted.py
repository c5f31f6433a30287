"""Figures pasted from a spreadsheet: a name and its value, or a country with its money and its manpower."""

import csv
import re
import unicodedata
from collections.abc import Iterator

from eia_campaign.engine.refusals import Malformed
from eia_campaign.rules.empires.position import Position

MOST_ROWS = LONGEST_ROW = 2000


def _plain(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.casefold()).encode("ascii", "ignore").decode()
    return " ".join(re.findall("[a-z0-9]+", letters)).removeprefix("the ").removeprefix("great ")


def _rows(text: str) -> Iterator[tuple[int, list[str]]]:
    lines = text.removeprefix("\ufeff").splitlines()
    if len(lines) > MOST_ROWS:
        raise Malformed(f"Paste at most {MOST_ROWS:,} rows at a time.", field="pasted")
    for number, line in enumerate(lines, 1):
        if len(line) > LONGEST_ROW:
            raise Malformed(f"Row {number} is longer than {LONGEST_ROW:,} characters.", field="pasted")
        separator = next((each for each in "\t;|," if each in line), None)
        if separator:
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        else:
            cells = re.split(r"\s+(?=[-+−$]?[0-9])", line.strip())
        if any(cells := [cell.strip() for cell in cells]):
            yield number, cells


def _columns(cells: list[str]) -> list[int] | None:
    """Where the name, the money and the manpower are, if this is a row of headings."""
    heads = [cell.casefold() for cell in cells]
    found = [
        next((at for at, head in enumerate(heads) if re.search(words, head)), None)
        for words in ("country|name|minor|nation|^power", r"money|income|\$", "manpower|^mp$")
    ]
    return [at for at in found if at is not None] if len(set(found) - {None}) == len(found) else None


def _named_rows(text: str) -> Iterator[tuple[int, str, list[str]]]:
    columns = None
    for number, cells in _rows(text):
        if headings := _columns(cells):
            columns = headings
            continue
        name, *values = [cells[at] if at < len(cells) else "" for at in columns] if columns else filter(None, cells)
        yield number, name, values


def read_pasted(position: Position, text: str) -> dict[str, str]:
    """By figure. Titles and headings above the first figure are passed over, and nothing else is."""
    figures = {_plain(name): [key] for key, figure in position.figures.items() for name in (key, figure.label)}
    values: dict[str, str] = {}
    countries = {_plain(position.name(key)): key for key in (*position.rulebook.power, *position.rulebook.minor)}
    for number, name, cells in _named_rows(text):
        country = countries.get(_plain(name))
        keys = (
            [f"home.{country}.{column}" for column in ("money", "manpower")]
            if country
            else figures.get(_plain(name), [])
        )
        if not keys and not values and not any(re.fullmatch(r"[-+−$ ]*[0-9.,]+", cell) for cell in cells):
            continue
        try:
            if not keys or not all(key in position.figures for key in keys):
                raise Malformed(f"There is no figure or country called “{name[:60]}”.")
            cells = cells if country else [" ".join(cells)]
            if len(cells) != len(keys) or not all(cells):
                raise Malformed(f"{name} needs {'its money and its manpower' if country else 'a value'}.")
            for key, cell in zip(keys, cells, strict=True):
                if values.setdefault(key, value := position.figures[key].read(cell)) != value:
                    raise Malformed(f"{name} is given twice, with different values.")
        except Malformed as fault:
            raise Malformed(f"Row {number}: {fault.message}", field="pasted") from None
    if text.strip() and not values:
        raise Malformed("No figure was found in that. Each row is a name and then its values.", field="pasted")
    return values
