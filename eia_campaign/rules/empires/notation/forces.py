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
# A token is a number, a dollar sign, a run of words, or any one mark that is not a separator.
TOKEN = re.compile(rf"[0-9]+(?:\.[0-9]+)?|\.[0-9]+(?= ?\$)|\$|{LETTERS}(?:[ '-]{LETTERS})*|[^\s,;.:+&/|()\[\]=·•'\"-]")
FILLER = re.compile(r"\b(?:and|plus|with|factors?(?: of)?|counters?)\b")
NEGATIVE = re.compile(r"(?:^|[,;(:=+] ?|\$|[a-z0-9] (?=-[0-9]))-\$?[0-9]+ ?[a-z$]*")
THOUSANDS = re.compile(r"(?<![0-9a-z] )(?<![0-9a-z])([0-9]{1,3}),([0-9]{3})(?![0-9])")  # as in 1,200
TIMES = re.compile(r"(?<=[0-9]) ?×|(?<=[0-9]) ?x (?=[a-z])")  # as in 3 x corps


def _own_spellings(units: Sequence[UnitRow]) -> dict[str, str]:
    """Answers the unit that each spelling means, for a variant's own units."""
    names = {words_of(name): row.key for row in units for name in (f"{row.name}s", row.plural, row.name, row.key)}
    letters = {words_of(row.letters): row.key for row in units}
    # The boxed game has no counter for these, so a variant's own takes over all their spellings.
    adopted = {KNOWN[word]: key for word, key in names.items() if KNOWN.get(word) in UNCOUNTERED}
    spellings = {word: adopted[unit] for word, unit in KNOWN.items() if unit in adopted}
    for word, key in (letters | names).items():
        # A unit's full name always means that unit, whatever letters a variant has chosen.
        names_another = word in SPELLINGS and word != key
        if word and not names_another:
            spellings[word] = key
    return spellings


def _unit(word: str, typed: str, spellings: Mapping[str, str]) -> str:
    """Answers the unit that a word spells, or the only one that it begins. A refusal quotes `typed`."""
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
    """Lists each unit with its count, in the order written. The counts stand before their units, or all after them."""
    line = folded(text)
    spellings = KNOWN | dict(own)
    if line in NOTHING:
        return
    if negative := NEGATIVE.search(line):
        from_minus = negative[0][negative[0].index("-") :]
        raise Malformed(f"{quoted(from_minus)}: a count cannot be below zero.")
    line = THOUSANDS.sub(r"\1\2", line)
    line = TIMES.sub(" ", line)
    line = FILLER.sub(lambda word: word[0] if word[0] in spellings else ",", line)
    tokens = list(TOKEN.finditer(line))
    if not tokens:
        raise Malformed(f"{quoted(text)} names no forces. Write them such as 21i, 6c, 3 corps.")
    words = [token.group() for token in tokens]
    units_first = words[0][0].isalpha() and words[-1][0] in "0123456789"
    for at in range(0, len(tokens), 2):
        pair = tokens[at : at + 2]  # the last token may stand alone
        number, word = _number_and_word(pair[0].group(), pair[-1].group(), units_first)
        typed = line[pair[0].start() : pair[-1].end()]
        if original := re.search(re.escape(typed), text, re.IGNORECASE):
            typed = original.group()
        _check_count(number, typed)
        yield _unit(word, typed, spellings), Decimal(number)


def _number_and_word(first: str, second: str, units_first: bool) -> tuple[str, str]:
    """Tells which of two tokens is the count and which the unit. A dollar sign may stand on either side."""
    word_first = first == "$" or (units_first and second != "$")
    number, word = (second, first) if word_first else (first, second)
    if not re.fullmatch("[0-9.]+", number):
        shown = word if units_first else first
        raise Malformed(f"{quoted(shown)} has no number. Write such as 21i, 6c, 3 corps.")
    if re.fullmatch("[0-9.]+", word):
        raise Malformed(f"{quoted(number)} has no unit after it. Write such as 21i, 6c, 3 corps.")
    return number, word


def _check_count(number: str, typed: str) -> None:
    if Decimal(number) > MOST:
        raise Malformed(f"{quoted(typed)} is more than {MOST:,}.")
    if re.search(r"\.[0-9]{3}|\.[0-9]*[1-9]", number):  # 3.0 is whole, but 3.000 may mean three thousand
        raise Malformed(f"{quoted(typed)} is not a whole number.")


def read_forces(text: str, units: Sequence[UnitRow] = ()) -> dict[str, int]:
    """Reads a force line into a count for each unit, in the order written.

    A unit that is named twice is added up. `units` are the variant's own.
    """
    forces: dict[str, int] = {}
    for unit, count in counts_in(text, _own_spellings(units)):
        forces[unit] = forces.get(unit, 0) + int(count)
    return forces


def write_forces(forces: Mapping[str, int], units: Sequence[UnitRow] = ()) -> str:
    """Writes a line such as “21i, 6c, 3 corps”, each unit in the shortest spelling that reads back as that unit."""
    spellings = KNOWN | _own_spellings(units)
    own = {row.key: row for row in units}
    parts = []
    for unit, count in forces.items():
        word = _spelling(unit, _candidates(unit, count, own.get(unit)), spellings)
        if unit == "money":
            parts.append(f"${count}")
        elif len(word) < 3:
            parts.append(f"{count}{word}")
        else:
            parts.append(f"{count} {word}")
    return ", ".join(parts)


def _candidates(unit: str, count: int, own: UnitRow | None) -> list[str]:
    """Lists the words that could be written for so many of a unit, the best first."""
    if own:
        plural = own.plural or f"{own.name}s"
        return [own.letters, own.name if count == 1 else plural]
    usual = SPELLINGS.get(unit, unit).split(", ")[0]
    if count == 1 and usual in ("depots", "fleets", "hulks"):
        return [usual.removesuffix("s")]
    return [usual]


def _spelling(unit: str, candidates: Sequence[str], spellings: Mapping[str, str]) -> str:
    """Answers the first candidate that reads back as the unit, or else the unit's key in words."""
    for word in candidates:
        if re.fullmatch("[A-Za-z ]+", word) and spellings.get(words_of(word)) == unit:
            return word
    return unit.replace("-", " ")
