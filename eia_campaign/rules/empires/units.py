"""The things that forces are counted in."""

from collections.abc import Mapping, Sequence

from eia_campaign.engine.words import counted
from eia_campaign.rules.empires.rulebook import UnitRow

UNITS = {
    "guard": ("guard", "guard"),
    "infantry": ("infantry", "infantry"),
    "militia": ("militia", "militia"),
    "feudal": ("feudal", "feudal"),
    "cavalry": ("cavalry", "cavalry"),
    "artillery": ("artillery", "artillery"),
    "cossacks": ("Cossack", "Cossacks"),
    "corps": ("corps", "corps"),
    "depots": ("depot", "depots"),
    "fleets": ("fleet", "fleets"),
    "ships": ("ship", "ships"),
    "hulks": ("hulk", "hulks"),
}


def nouns(own: Sequence[UnitRow] = ()) -> dict[str, tuple[str, str]]:
    """Answers the singular and the plural of each unit, with a variant's own after the usual ones."""
    return UNITS | {row.key: (row.name, row.plural or row.name) for row in own}


def spelled(forces: Mapping[str, int], own: Sequence[UnitRow] = ()) -> str:
    """Writes forces out in words, such as “21 infantry, 6 cavalry, 3 corps”."""
    units = nouns(own)
    for unlisted in sorted(forces.keys() - units.keys()):
        noun = unlisted.replace("-", " ")
        units[unlisted] = (noun, noun)
    counts = [counted(forces[unit], *words) for unit, words in units.items() if forces.get(unit)]
    return ", ".join(counts) or "no forces"
