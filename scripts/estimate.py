"""Writes the estimated incomes from the populations in lands.csv. docs/estimates.md explains the method."""

import csv
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
FOLDER = HERE.parent / "fixtures" / "estimates"
HEADING = "# Written by scripts/estimate.py. Change scripts/lands.csv and run that again.\n"

TOTALS = {
    "austria": {"money": 55, "manpower": 25},
    "britain": {"money": 48, "manpower": 16},
    "france": {"money": 85, "manpower": 40},
    "prussia": {"money": 42, "manpower": 18},
    "russia": {"money": 55, "manpower": 28},
    "spain": {"money": 32, "manpower": 16},
    "turkey": {"money": 35, "manpower": 14},
}
LEAST = {"money": 1, "manpower": 0}
LABELS = {"money": "income ($)", "manpower": "manpower"}


@dataclass(frozen=True)
class Land:
    """A province, or a minor if it has no nation."""

    key: str
    name: str
    nation: str
    capital: str
    weights: dict[str, float]
    fixed: dict[str, int]
    """Values that a source gives, which are not worked out."""


def read_lands() -> Iterator[Land]:
    for row in csv.DictReader((HERE / "lands.csv").read_text("utf-8").splitlines()):
        people = float(row["people"])
        weights = {"money": people * float(row["wealth"]), "manpower": people}
        fixed = {what: int(row[what]) for what in weights if row[what]}
        yield Land(row["key"], row["name"], row["nation"], row["capital"], weights, fixed)


def share_out(provinces: Sequence[Land], what: str, total: int) -> dict[str, int]:
    """Deals the total out one by one, each to the province that is furthest below its share (Sainte-Laguë)."""
    shares = {land.key: land.fixed.get(what, LEAST[what]) for land in provinces}
    free = [land for land in provinces if what not in land.fixed]
    while sum(shares.values()) < total:
        neediest = max(free, key=lambda land: land.weights[what] / (2 * shares[land.key] + 1))
        shares[neediest.key] += 1
    return shares


def estimate(lands: Sequence[Land], what: str) -> dict[str, int]:
    values = {}
    for nation, totals in TOTALS.items():
        values[nation] = totals[what]
        values |= share_out([land for land in lands if land.nation == nation], what, totals[what])
    weight = sum(land.weights[what] for land in lands if land.nation)
    rate = sum(totals[what] for totals in TOTALS.values()) / weight
    for land in lands:
        if not land.nation:
            values[land.key] = land.fixed.get(what, max(round(land.weights[what] * rate), LEAST[what]))
    return values


def fixture(model: str, source: str, rows: Sequence[str]) -> str:
    shared = f"&estimate {{layer: [estimates], source: '{source}', trust: provisional}}"
    merges = [shared, *["*estimate"] * (len(rows) - 1)]
    lines = [f"- {{model: {model}, fields: {{<<: {merge}, {row}}}}}\n" for merge, row in zip(merges, rows, strict=True)]
    return HEADING + "".join(lines)


def fixtures() -> dict[str, str]:
    lands = list(read_lands())
    values = {what: estimate(lands, what) for what in LEAST}
    provinces = [
        f"key: {land.key}, name: {land.name}, owner: {land.nation}, capital: {land.capital}, "
        f"money: {values['money'][land.key]}, manpower: {values['manpower'][land.key]}"
        for land in lands
        if land.nation
    ]
    countries = {nation: nation.title() for nation in TOTALS}
    countries |= {land.key: land.name for land in lands if not land.nation}
    incomes = [
        f"key: home.{key}.{what}, label: '{name}: {LABELS[what]}', value: '{values[what][key]}', least: 0"
        for key, name in countries.items()
        for what in LEAST
    ]
    return {
        "provinces.yaml": fixture("variants.province", "Base game: provinces", provinces),
        "incomes.yaml": fixture("variants.figure", "Base game: money", incomes),
    }


if __name__ == "__main__":
    for name, text in fixtures().items():
        (FOLDER / name).write_text(text, "utf-8")
