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
    """Its fields are named as those of the variant's table."""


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
    called = " ".join(filter(None, (cells.words("corps", 50), cells.words("kind", 50))))
    if not called:
        raise Malformed("The corps has neither a numeral nor a name.")
    if re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}|[0-9]+-[A-Za-z]{3}", cells["corps"]):
        raise Malformed(f"{quoted(cells['corps'])} is a date, where a range such as I-IX is needed.")
    called = ORDINAL.sub("", re.sub(r"(?i)^corps (?=[ivx0-9]+\b)", "", called))
    if SEVERAL.match(called):
        raise Malformed(f"{quoted(called)} names several corps. Write a range such as I-II, or a row for each.")
    numbered = NUMBERED.fullmatch(called)
    numbers, kind = (read_numbers(numbered[1]), numbered[2] or "Corps") if numbered else ("", called)
    # “III Cavalry corps” and “III Cavalry” are one counter. Only the minors' has the word in its name.
    if owner != "european-minors":
        kind = re.sub("(?i) corps$", "", kind)
        kind = USUAL_KINDS.get(words_of(kind), kind)
    known = cells.names.corps.get(owner, ())
    kind = next((each for each in known if each.casefold() == kind.casefold()), kind)
    if known and kind not in known:
        cells.note(f"{quoted(kind)} is a new kind of corps for {cells.names.name(owner)}, beside {listed(known)}.")
    if (answer := words_of(cells["available"])) not in ("", "yes", "y", "true", "1", "x", "no", "n", "false", "0"):
        raise Malformed(f"Whether it is available must be yes or no, and {quoted(cells['available'])} is neither.")
    withheld = bool(UNAVAILABLE.fullmatch(folded(cells["size"])))
    available = not withheld and answer not in ("no", "n", "false", "0")
    parts = [
        f"{count} {unit}" for unit in ("guard", "infantry", "cavalry", "artillery") if (count := cells.count(unit))
    ]
    size = "" if withheld else cells["size"] or ", ".join(parts)
    first, last = cells.month("first month"), cells.month("last month", closing=True)
    if first and last and last < first:
        raise Malformed(f"Its last month, {last.name}, is before its first, {first.name}.")
    return Corps(
        owner=owner, numbers=numbers, kind=kind.capitalize() if kind.lower() == "corps" else kind[:50],
        size=read_size(size) if size or available else "", available=available, first=first, last=last,
    )  # fmt: skip


def minor(cells: Cells) -> Minor:
    name = cells.words("name", 50, needed=True)
    if not cells["status"] and ("status" in cells.by_column or not cells.names.find_minor(name)):
        cells.note("A minor with no status is neutral.")
    if not (control := control_in(cells["status"] or "neutral")):
        raise Malformed(f"{quoted(cells['status'])} is not a status. Write it such as Neutral, Aus Conq or Tu FS.")
    status = control[0]
    powers = {cells.names.power(each) for each in (control[1], cells["controller"]) if not is_nothing(each)}
    if len(powers) != (status != "neutral"):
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
    return (
        [text]
        if len(text) < 200 and PROVINCE.fullmatch(" ".join(text.strip(' "').split())) and text.count(",") < 2
        else None
    )


def province(cells: Cells) -> Province:
    name, values, capital = cells.needed("name").strip('"'), cells["values"], cells.words("capital", 50)
    if len(name) < 200 and (match := PROVINCE.fullmatch(name)):
        name, values, capital = match[1].lstrip("-*• "), match[2], (match[3] or capital).strip()
    elif not (values or cells["money"]) and len(name) < 200 and (match := PROVINCE.match(name)):
        raise Malformed(f"{quoted(name[match.end() :].strip())} follows the province's figures. Take it out.")
    if values and values.count("/") != 1:
        raise Malformed(
            f"{quoted(values)} is not money and manpower, such as 3/1. A spreadsheet may have made it a date."
        )
    money, manpower = values.strip("()").split("/") if values else (cells.needed("money"), cells.needed("manpower"))
    if max(len(name), len(capital)) > 50:
        raise Malformed("A province's name and its capital can have at most 50 characters each.")
    if (dollars := amount(money, "money")) * 2 % 1:
        raise Malformed(f"Money comes in whole or half dollars, and {quoted(money)} is neither.")
    return Province(
        key=key_for(name), name=name, owner=cells.names.country(cells["owner"]) if cells["owner"] else cells.heading,
        money=dollars, manpower=whole(manpower, "manpower"), capital=capital,
    )  # fmt: skip
