"""Force lines: 5g, 27i, 8c, 4corps, 1 depot."""

import re
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal

from eia_campaign.engine.refusals import Malformed
from eia_campaign.rules.empires.notation.text import folded, quoted, words_of
from eia_campaign.rules.empires.rulebook import UnitRow

MOST = 100_000
# The first spelling of each is the one that is written.
SPELLINGS = {
    "guard": "g, gd, gds, grd, grds, guards, guard infantry",
    "infantry": "i, inf, regular, regulars, reg, regular infantry, foot",
    "militia": "m, mil, militias, militia infantry",
    "feudal": "feudal, fi, feudals, feudal infantry",
    "cavalry": "c, cav, cv, horse, regular cavalry",
    "artillery": "a, art, arty, guns",
    "cossacks": "ck, cks, cossack",
    "freikorps": "fk, fks, freicorps, free corps",
    "guerrillas": "guerrillas, guerrilla, guerilla, guerillas",
    "corps": "corps, corp, cps",
    "depots": "depots, depot, d, dep, dp",
    "fleets": "fleets, fleet, flt, flts",
    "ships": "s, ship, sol, sols, ships of the line, ship of the line",
    "transports": "t, transport, tr, trs",
    "hulks": "hulks, hulk, h",
    "money": "money, $, dollar, dollars",
    "manpower": "manpower, mp, man power",
}
KNOWN = {spelling: unit for unit, spellings in SPELLINGS.items() for spelling in (unit, *spellings.split(", "))}
UNCOUNTERED = ("transports", "freikorps", "guerrillas")
NOTHING = ("", "none", "nothing", "no forces", "nil", "0", "-")
LETTERS = r"[^\W\d_]+"
TOKEN = re.compile(rf"[0-9]+(?:\.[0-9]+)?|\.[0-9]+(?= ?\$)|\$|{LETTERS}(?:[ '-]{LETTERS})*|[^\s,;.:+&/|()\[\]=·•'\"-]")
FILLER = re.compile(r"\b(?:and|plus|with|factors?(?: of)?|counters?)\b")


def _own_spellings(units: Sequence[UnitRow]) -> dict[str, str]:
    names = {words_of(name): row.key for row in units for name in (f"{row.name}s", row.plural, row.name, row.key)}
    letters = {words_of(row.letters): row.key for row in units}
    # The boxed game has no counter for these, so a variant's own takes over all their spellings.
    adopted = {KNOWN[word]: key for word, key in names.items() if KNOWN.get(word) in UNCOUNTERED}
    usual = {word: adopted[unit] for word, unit in KNOWN.items() if unit in adopted}
    # A unit's full name always means that unit, whatever letters a variant has chosen.
    return usual | {
        word: key for word, key in (letters | names).items() if word and (word not in SPELLINGS or word == key)
    }


def _unit(word: str, typed: str, spellings: Mapping[str, str]) -> str:
    word = words_of(word) or word
    if word in spellings:
        return spellings[word]
    stems = {word, word.removesuffix("s")} if len(word) > 3 else {word}
    begun = sorted({unit for each, unit in spellings.items() if each.startswith(tuple(stems))})
    if len(begun) == 1 and len(word) > 1:
        return begun[0]
    if len(begun) > 1:
        raise Malformed(f"{quoted(typed)} could be {' or '.join(begun)}. Spell it out.")
    raise Malformed(
        f"{quoted(typed)} names no kind of unit. Use g, i, m, c, a, ck, fk, s or t, or a word such as corps or depots."
    )


def counts_in(text: str, own: Mapping[str, str]) -> Iterator[tuple[str, Decimal]]:
    """Each unit with its count, in the order written. The counts stand before their units, or all after them."""
    line, spellings = folded(text), KNOWN | dict(own)
    if line in NOTHING:
        return
    if minus := re.search(r"(?:^|[,;(:=+] ?|\$|[a-z0-9] (?=-[0-9]))-\$?[0-9]+ ?[a-z$]*", line):
        raise Malformed(f"{quoted(minus[0][minus[0].index('-') :])}: a count cannot be below zero.")
    line = re.sub(r"(?<![0-9a-z] )(?<![0-9a-z])([0-9]{1,3}),([0-9]{3})(?![0-9])", r"\1\2", line)
    line = re.sub(r"(?<=[0-9]) ?×|(?<=[0-9]) ?x (?=[a-z])", " ", line)
    line = FILLER.sub(lambda word: word[0] if word[0] in spellings else ",", line)
    tokens = list(TOKEN.finditer(line))
    if not tokens:
        raise Malformed(f"{quoted(text)} names no forces. Write them such as 21i, 6c, 3 corps.")
    units_first = tokens[0][0][0].isalpha() and tokens[-1][0][0] in "0123456789"
    for at in range(0, len(tokens), 2):
        pair = tokens[at : at + 2]
        first, second = pair[0][0], pair[-1][0]
        number, word = (second, first) if first == "$" or (units_first and second != "$") else (first, second)
        if not re.fullmatch("[0-9.]+", number):
            raise Malformed(f"{quoted(word if units_first else first)} has no number. Write such as 21i, 6c, 3 corps.")
        if re.fullmatch("[0-9.]+", word):
            raise Malformed(f"{quoted(number)} has no unit after it. Write such as 21i, 6c, 3 corps.")
        typed = line[pair[0].start() : pair[-1].end()]
        if original := re.search(re.escape(typed), text, re.IGNORECASE):
            typed = original[0]
        if Decimal(number) > MOST:
            raise Malformed(f"{quoted(typed)} is more than {MOST:,}.")
        if re.search(r"\.[0-9]{3}|\.[0-9]*[1-9]", number):
            raise Malformed(f"{quoted(typed)} is not a whole number.")
        yield _unit(word, typed, spellings), Decimal(number)


def read_forces(text: str, units: Sequence[UnitRow] = ()) -> dict[str, int]:
    """By unit, in the order written. A unit that is named twice is added up. `units` are the variant's own."""
    forces: dict[str, int] = {}
    for unit, count in counts_in(text, _own_spellings(units)):
        forces[unit] = forces.get(unit, 0) + int(count)
    return forces


def write_forces(forces: Mapping[str, int], units: Sequence[UnitRow] = ()) -> str:
    """Such as “21i, 6c, 3 corps”, each unit in the shortest spelling that reads back as that unit."""
    spellings = KNOWN | _own_spellings(units)
    own = {row.key: row for row in units}

    def written(unit: str, count: int) -> str:
        if row := own.get(unit):
            words = [row.letters, row.name if count == 1 else row.plural or f"{row.name}s"]
        else:
            usual = SPELLINGS.get(unit, unit).split(", ")[0]
            words = [usual.removesuffix("s") if count == 1 and usual in ("depots", "fleets", "hulks") else usual]
        readable = (word for word in words if re.fullmatch("[A-Za-z ]+", word))
        word = next((word for word in readable if spellings.get(words_of(word)) == unit), unit.replace("-", " "))
        return f"${count}" if unit == "money" else f"{count}{word}" if len(word) < 3 else f"{count} {word}"

    return ", ".join(written(unit, count) for unit, count in forces.items())
