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
MOST_CORPS, MOST_FACTORS = 40, 1000


def unit_choices(rulebook: Rulebook, units: Iterable[str] | None = None) -> list[Choice]:
    known = nouns(rulebook.units)
    return [Choice(unit, known[unit][1].capitalize()) for unit in (known if units is None else units)]


def forces_given(
    rulebook: Rulebook,
    given: Mapping[str, int] | str,
    field: str,
    *,
    among: Iterable[str] = (),
    most: int = MOST_FACTORS,
) -> dict[str, int]:
    """By unit. Unless `among` says otherwise, any of the variant's units will do."""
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
    """The factors in each corps, and whether a line such as 21i, 6c, 3 corps had to be spread over several."""
    if isinstance(given, str):
        given = re.split(r"[;|\n]" if re.search(r"[^\W\d_]", given) else r"[\s,;+/|]", given)
    corps: list[int] = []
    spread = False
    for part in (text for each in given if (text := str(each).strip())):
        forces = {"": int(part)} if re.fullmatch("[0-9]{1,9}", part) else None
        forces = forces or forces_given(rulebook, part, field, among=(*fighters(rulebook), "corps"))
        count = forces.pop("corps", 1)
        if not count or (factors := sum(forces.values())) < count * (not part.isdecimal()):
            raise Malformed(f"“{part[:60]}” needs a corps, and a factor for each corps.", field=field)
        if len(corps) + count > MOST_CORPS or factors > MOST_FACTORS:
            raise Malformed(f"A side has at most {MOST_CORPS} corps, of {MOST_FACTORS:,} factors each.", field=field)
        corps += [factors // count + (index < factors % count) for index in range(count)]
        spread |= count > 1
    return corps, spread
