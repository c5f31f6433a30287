"""Command fields that take forces either as a number for each unit or as a line such as 21i, 6c."""

from collections.abc import Iterable, Mapping

from eia_campaign.engine.commands import Choice
from eia_campaign.engine.refusals import Malformed
from eia_campaign.engine.words import listed
from eia_campaign.rules.empires.notation import read_forces
from eia_campaign.rules.empires.rulebook import Rulebook
from eia_campaign.rules.empires.units import nouns

FORCE_LINE = "force line"  # marks a field whose form has a box for the line


def unit_choices(rulebook: Rulebook, units: Iterable[str] | None = None) -> list[Choice]:
    known = nouns(rulebook.units)
    return [Choice(unit, known[unit][1].capitalize()) for unit in (known if units is None else units)]


def forces_given(
    rulebook: Rulebook, given: Mapping[str, int] | str, field: str, *, among: Iterable[str] = (), most: int = 1000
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
