"""Command fields that take forces either as a number for each unit or as a line such as 21i, 6c."""

import re
from collections.abc import Iterable, Mapping, Sequence

from eia_campaign.engine.commands import Choice
from eia_campaign.engine.refusals import Malformed
from eia_campaign.engine.words import listed
from eia_campaign.rules.empires.notation import read_forces
from eia_campaign.rules.empires.records.armies import fighters
from eia_campaign.rules.empires.rulebook import Rulebook
from eia_campaign.rules.empires.units import nouns

FORCE_LINE = "force line"  # marks a field whose form has a box for the line
MOST_CORPS = 40
MOST_FACTORS = 1000


def unit_choices(rulebook: Rulebook, units: Iterable[str] | None = None) -> list[Choice]:
    plurals = {unit: plural for unit, (_, plural) in nouns(rulebook.units).items()}
    offered = plurals if units is None else units
    return [Choice(unit, plurals[unit].capitalize()) for unit in offered]


def forces_given(
    rulebook: Rulebook,
    given: Mapping[str, int] | str,
    field: str,
    *,
    among: Iterable[str] = (),
    most: int = MOST_FACTORS,
) -> dict[str, int]:
    """Reads and checks a field's forces, by unit. Any of the variant's units will do, unless `among` lists some."""
    try:
        forces = read_forces(given, rulebook.units) if isinstance(given, str) else dict(given)
    except Malformed as fault:
        raise Malformed(fault.message, field=field) from None
    allowed = list(among) or list(nouns(rulebook.units))
    for unit, count in forces.items():
        if unit not in allowed:
            raise Malformed(f"“{unit[:60]}” cannot be given here, only {listed(allowed, 'or')}.", field=field)
        if count > most:
            raise Malformed(f"There can be at most {most:,} {unit}.", field=field)
    return forces


def corps_given(rulebook: Rulebook, given: Sequence[int | str] | str, field: str) -> tuple[list[int], bool]:
    """Answers the factors in each corps, and whether a line such as 21i, 6c, 3 corps had to be spread over several."""
    corps: list[int] = []
    spread = False
    for part in _parts(given):
        count, factors = _corps_and_factors(rulebook, part, field)
        if len(corps) + count > MOST_CORPS or factors > MOST_FACTORS:
            raise Malformed(f"A side has at most {MOST_CORPS} corps, of {MOST_FACTORS:,} factors each.", field=field)
        each, left_over = divmod(factors, count)
        corps += [each + 1 if index < left_over else each for index in range(count)]
        if count > 1:
            spread = True
    return corps, spread


def _parts(given: Sequence[int | str] | str) -> list[str]:
    """Splits what was given into bare numbers and force lines. A force line has commas and spaces of its own."""
    if isinstance(given, str):
        has_letters = re.search(r"[^\W\d_]", given)
        separators = r"[;|\n]" if has_letters else r"[\s,;+/|]"
        given = re.split(separators, given)
    parts = [str(each).strip() for each in given]
    return [part for part in parts if part]


def _corps_and_factors(rulebook: Rulebook, part: str, field: str) -> tuple[int, int]:
    """Counts the corps and the factors in one part. A bare number is the factors of one corps, and may be 0."""
    if re.fullmatch("[0-9]{1,9}", part):
        return 1, int(part)
    forces = forces_given(rulebook, part, field, among=(*fighters(rulebook), "corps"))
    count = forces.pop("corps", 1)
    factors = sum(forces.values())
    if not count or (factors < count and not part.isdecimal()):
        raise Malformed(f"“{part[:60]}” needs a corps, and a factor for each corps.", field=field)
    return count, factors
