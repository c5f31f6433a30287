"""The rows of corps, minors, hulks and provinces."""

import re

from eia_campaign.engine.month import Month
from eia_campaign.engine.refusals import Malformed
from eia_campaign.engine.values import Money, Record
from eia_campaign.engine.words import listed
from eia_campaign.rules.empires.notation import read_forces, read_numbers, read_size
from eia_campaign.rules.empires.notation.countries import control_in
from eia_campaign.rules.empires.notation.text import folded, quoted, words_of
from eia_campaign.rules.empires.rulebook import MinorStatus
from variants.reading.cells import Cells, amount, is_nothing, whole
from variants.reading.names import key_for

NUMBERED = re.compile(r"((?:[ivx]+|[0-9]+)(?: ?(?:[-–—]|to) ?(?:[ivx]+|[0-9]+))?)(?:\.? (.*)|\.?)", re.I)
ORDINAL = re.compile(r"(?<=[0-9])(?:st|nd|rd|th)\b", re.I)
SEVERAL = re.compile(r"[ivx0-9-]+(?: ?[,&+/] ?| and )[ivx0-9]+\b", re.I)
USUAL_KINDS = {"corps": "Corps", "inf": "Corps", "infantry": "Corps", "cav": "Cavalry", "art": "Artillery"}
UNAVAILABLE = re.compile(r"not available|unavailable|n/?a")
PROVINCE = re.compile(
    r"([^()\t;|]+?) ?\( ?(\$?[0-9.½]+ ?/ ?[0-9]+)(?: ?[,;] ?(?:capital:? |cap\. )?([^()]*))?\)[.,;]?", re.I
)


class Understood(Record):
    """A row as it was read. Its fields are named as those of the variant's table."""


class Corps(Understood):
    owner: str
    numbers: str
    kind: str
    size: str
    available: bool
    first: Month | None
    last: Month | None


class Minor(Understood):
    key: str
    name: str
    status: MinorStatus
    controller: str
    infantry: int | None
    cavalry: int | None
    ships: int | None
    kingdom: str


class Hulk(Understood):
    minor: str
    count: int
    port: str
    appears: Month | None


class Province(Understood):
    key: str
    name: str
    owner: str
    money: Money
    manpower: int
    capital: str


def corps(cells: Cells) -> Corps:
    owner = cells.names.country(cells["owner"]) if cells["owner"] else cells.heading
    if not owner:
        raise Malformed("The corps has no owner. Give it in a column headed Power, or in a heading above the rows.")
    numbers, kind = _numbers_and_kind(cells)
    kind = _usual_kind(cells, owner, kind)
    said_to_be_available = cells.yes_or_no("available", asked="Whether it is available")
    withheld = bool(UNAVAILABLE.fullmatch(folded(cells["size"])))
    available = said_to_be_available and not withheld
    counts = {unit: cells.count(unit) for unit in ("guard", "infantry", "cavalry", "artillery")}
    size = cells["size"] or ", ".join(f"{count} {unit}" for unit, count in counts.items() if count)
    if withheld:
        size = ""
    first = cells.month("first month")
    last = cells.month("last month", closing=True)
    if first and last and last < first:
        raise Malformed(f"Its last month, {last.name}, is before its first, {first.name}.")
    return Corps(
        owner=owner,
        numbers=numbers,
        kind=kind.capitalize() if kind.lower() == "corps" else kind[:50],
        size=read_size(size) if size or available else "",
        available=available,
        first=first,
        last=last,
    )


def _numbers_and_kind(cells: Cells) -> tuple[str, str]:
    """Splits a name such as “I-III Cavalry” into its numerals and its kind."""
    called = " ".join(filter(None, (cells.words("corps", 50), cells.words("kind", 50))))
    if not called:
        raise Malformed("The corps has neither a numeral nor a name.")
    if re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}|[0-9]+-[A-Za-z]{3}", cells["corps"]):
        raise Malformed(f"{quoted(cells['corps'])} is a date, where a range such as I-IX is needed.")
    called = re.sub(r"(?i)^corps (?=[ivx0-9]+\b)", "", called)
    called = ORDINAL.sub("", called)
    if SEVERAL.match(called):
        raise Malformed(f"{quoted(called)} names several corps. Write a range such as I-II, or a row for each.")
    if numbered := NUMBERED.fullmatch(called):
        return read_numbers(numbered[1]), numbered[2] or "Corps"
    return "", called


def _usual_kind(cells: Cells, owner: str, kind: str) -> str:
    """Spells a kind of corps as the variant does, and points out one that is new to its owner."""
    # “III Cavalry corps” and “III Cavalry” are one counter. Only the minors' has the word in its name.
    if owner != "european-minors":
        kind = re.sub("(?i) corps$", "", kind)
        kind = USUAL_KINDS.get(words_of(kind), kind)
    known = cells.names.corps.get(owner, ())
    kind = next((each for each in known if each.casefold() == kind.casefold()), kind)
    if known and kind not in known:
        cells.note(f"{quoted(kind)} is a new kind of corps for {cells.names.name(owner)}, beside {listed(known)}.")
    return kind


def minor(cells: Cells) -> Minor:
    name = cells.words("name", 50, needed=True)
    if not cells["status"] and ("status" in cells.by_column or not cells.names.find_minor(name)):
        cells.note("A minor with no status is neutral.")
    control = control_in(cells["status"] or "neutral")
    if not control:
        raise Malformed(f"{quoted(cells['status'])} is not a status. Write it such as Neutral, Aus Conq or Tu FS.")
    status, holder = control
    powers = {cells.names.power(each) for each in (holder, cells["controller"]) if not is_nothing(each)}
    holders_needed = 0 if status == "neutral" else 1
    if len(powers) != holders_needed:
        raise Malformed(f"{name} must be neutral, or belong to one power, as in Aus Conq or Tu FS.")
    forces = {unit: cells.count(unit) for unit in ("infantry", "cavalry", "ships")}
    for unit, count in read_forces(cells["forces"]).items():
        if unit not in forces or forces[unit] not in (None, count) or count > 9999:
            raise Malformed(f"A minor has one figure each for infantry, cavalry and ships, so not {count} {unit}.")
        forces[unit] = count
    key = cells.names.find_minor(name) or key_for(name)
    if key not in cells.names.minors:
        cells.note(f"{name} is a new minor country.")
    elif key != key_for(name):
        cells.note(f"{name} is read as {cells.names.name(key)}.")
        name = name if cells.names.any_variant else cells.names.name(key)
    return Minor(
        key=key, name=name, status=status, controller="".join(powers), kingdom=cells.words("kingdom", 50), **forces
    )


def hulk(cells: Cells) -> Hulk:
    name = cells.words("country", 50, needed=True)
    key = cells.names.find_minor(name)
    if not key and not cells.names.any_variant:
        raise Malformed(f"{quoted(name)} is not a minor country of this variant. Add it to the minors first.")
    if not key:
        cells.note(f"{name} is not one of the usual minor countries.")
    count = whole(re.sub("(?i) ?hulks?$", "", cells.needed("number of hulks")), "number of hulks")
    port = cells.words("port", 50, needed=True)
    return Hulk(minor=key or key_for(name), count=count, port=port, appears=cells.month("month"))


def province_in_words(text: str) -> list[str] | None:
    """Takes a line such as “Silesia (6/4, capital Breslau)” as one cell."""
    if len(text) >= 200 or text.count(",") >= 2:
        return None
    words = " ".join(text.strip(' "').split())
    return [text] if PROVINCE.fullmatch(words) else None


def province(cells: Cells) -> Province:
    name = cells.needed("name").strip('"')
    values = cells["values"]
    capital = cells.words("capital", 50)
    short = name if len(name) < 200 else ""  # the pattern is slow over a long text
    if whole_line := PROVINCE.fullmatch(short):
        name = whole_line[1].lstrip("-*• ")
        values = whole_line[2]
        capital = (whole_line[3] or capital).strip()
    elif not values and not cells["money"]:
        _refuse_words_after_figures(short)
    if values and values.count("/") != 1:
        raise Malformed(
            f"{quoted(values)} is not money and manpower, such as 3/1. A spreadsheet may have made it a date."
        )
    if values:
        money, manpower = values.strip("()").split("/")
    else:
        money = cells.needed("money")
        manpower = cells.needed("manpower")
    if max(len(name), len(capital)) > 50:
        raise Malformed("A province's name and its capital can have at most 50 characters each.")
    dollars = amount(money, "money")
    if dollars * 2 % 1:
        raise Malformed(f"Money comes in whole or half dollars, and {quoted(money)} is neither.")
    return Province(
        key=key_for(name),
        name=name,
        owner=cells.names.country(cells["owner"]) if cells["owner"] else cells.heading,
        money=dollars,
        manpower=whole(manpower, "manpower"),
        capital=capital,
    )


def _refuse_words_after_figures(text: str) -> None:
    if match := PROVINCE.match(text):
        rest = text[match.end() :].strip()
        raise Malformed(f"{quoted(rest)} follows the province's figures. Take it out.")
