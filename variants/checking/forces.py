"""Checks of the corps, and of whether the set-up fits them."""

import re
from collections import Counter
from collections.abc import Iterator

from eia_campaign.engine.words import counted
from eia_campaign.rules.base.forces.corps import EUROPEAN_MINORS
from eia_campaign.rules.empires.figures import SHAPES
from eia_campaign.rules.empires.records.armies import room_for, room_in
from eia_campaign.rules.empires.rulebook import ROMAN, CorpsRow, SetupRow
from eia_campaign.rules.empires.units import UNITS
from variants.checking.findings import Case, Finding, odd, wrong
from variants.checking.powers import dates, overlap

ARMS = {"g": "guard", "i": "infantry", "c": "cavalry", "a": "artillery"}


def _counters(row: CorpsRow) -> tuple[str, ...]:
    """Lists a row's numerals, or none if they cannot be read."""
    return row.counters if set(row.numbers.split("-")) <= {"", *ROMAN} else ()


def corps(case: Case) -> Iterator[Finding]:
    book = case.book
    earlier: dict[tuple[str, str], list[CorpsRow]] = {}
    for row in case.own(book.corps):
        subject = f"{book.name(row.owner)}'s {row.name}"
        if not case.is_country(row.owner) and row.owner != EUROPEAN_MINORS:
            yield odd("corps", f"{row.name} belongs to “{row.owner}”, which is no power in play and no minor.")
        if not _counters(row):
            yield wrong("corps", f"{subject}: numbers run upwards, from I to {ROMAN[-1]} at most.")
        pattern, a_size = SHAPES["size"]
        if row.size and not re.fullmatch(pattern, row.size):
            yield wrong("corps", f"{subject}: “{row.size}” is not {a_size}.")
        yield from dates(book, "corps", subject, row)
        for other in earlier.setdefault((row.owner, row.kind), []):
            # A row without dates is the usual size, from which dated rows may depart.
            if other.has_dates != row.has_dates or set(_counters(row)).isdisjoint(_counters(other)):
                continue
            if month := overlap(book, other, row):
                yield odd("corps", f"{subject} and {other.name} both give a size for {month}. The later row wins.")
                break
        earlier[row.owner, row.kind].append(row)


def unit_types(case: Case) -> Iterator[Finding]:
    seen: dict[str, str] = {}
    for row in case.book.units:
        first = seen.setdefault(row.letters.casefold(), row.name)
        if row.letters and first != row.name:
            yield odd("units", f"{first} and {row.name} are both shortened to “{row.letters}”.")


def _rooms(case: Case, owner: str) -> list[dict[str, int]]:
    """Lists what each of an owner's counters holds at the start."""
    rows = [row for row in case.book.corps if row.owner == owner and row.covers(case.book.start)]
    counters = {(row.kind, numeral): row for row in rows for numeral in _counters(row)}
    return [room_in(row.size) for row in counters.values() if row.available]


def _wholly_listed(case: Case, owner: str) -> bool:
    """Tells whether the variant lists all of an owner's corps. The base game lacks some, such as most cavalry."""
    rows = [row for row in case.book.corps if row.owner == owner]
    return bool(rows) and rows == case.own(rows) and all(row.size for row in rows if row.available)


def _overflow(case: Case, line: SetupRow) -> str:
    """Says how a line of the set-up exceeds what its corps can hold, if it does."""
    owner = line.minor or line.power
    number = line.forces.get("corps", 0)
    needed = room_for(line.forces, case.book.units)
    if line.anywhere:
        del needed["i"]  # in a region, infantry may stand in garrisons
    rooms = _rooms(case, owner)
    if not number or not any(rooms):
        return ""
    if not _wholly_listed(case, owner):
        most = number * max(sum(room.values()) for room in rooms)
        return f"{needed.total()} factors, and {number} corps can hold {most}" if needed.total() > most else ""
    for letter, count in needed.items():
        most = sum(sorted((room.get(letter, 0) for room in rooms), reverse=True)[:number])
        if count > most:
            return f"{count} {ARMS[letter]}, and {number} corps can hold {most}"
    return ""


def setup(case: Case) -> Iterator[Finding]:
    book = case.book
    used: Counter[str] = Counter()
    for line in book.setup:
        where = f"{book.name(line.power)}'s set-up at {line.place}"
        forces = line.forces
        if line.power not in book.power:
            yield wrong("setup", f"The set-up at {line.place} is for {case.no_power(line.power)}.")
        if line.minor and line.minor not in book.minor:
            yield wrong("setup", f"{where} is for “{line.minor}”, which is not a minor.")
        elif line.minor and book.minor[line.minor].controller != line.power:
            yield odd("setup", f"{where} places the forces of {book.name(line.minor)}, which it does not control.")
        for unit in sorted(forces.keys() - UNITS.keys() - {row.key for row in book.units}):
            yield odd("setup", f"{where} has “{unit}”, which is not among the unit types.")
        if any(not 0 <= count <= 1000 for count in forces.values()):
            yield wrong("setup", f"{where} has a number that is not between 0 and 1,000.")
        if forces.get("fleets") and not forces.get("ships"):
            yield wrong("setup", f"{where} has {counted(forces['fleets'], 'fleet')} and no ships.")
        elif forces.get("ships") and not forces.get("fleets"):
            yield odd("setup", f"{where} has {counted(forces['ships'], 'ship')} and no fleet to hold them.")
        if not (line.anywhere or forces.get("corps")) and (forces.get("cavalry") or forces.get("artillery")):
            yield odd("setup", f"{where} has cavalry or artillery, and no corps to hold it.")
        if overflow := _overflow(case, line):
            yield odd("setup", f"{where} does not fit its corps: it has {overflow}.")
        needed = 0 if line.corps_at_most else forces.get("corps", 0)
        used[line.minor or line.power] += needed
    for owner, number in used.items():
        has = len(_rooms(case, owner))
        if _wholly_listed(case, owner) and number > has:
            yield odd("setup", f"{book.name(owner)} sets up {number} corps, and has {counted(has, 'counter')}.")
