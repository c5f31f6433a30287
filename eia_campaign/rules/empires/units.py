"""The things that forces are counted in."""

from collections.abc import Mapping

from eia_campaign.engine.words import counted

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


def spelled(forces: Mapping[str, int]) -> str:
    """Such as “21 infantry, 6 cavalry, 3 corps”."""
    units = UNITS | {unit: (unit, unit) for unit in sorted(forces.keys() - UNITS.keys())}
    counts = [counted(forces[unit], *nouns) for unit, nouns in units.items() if forces.get(unit)]
    return ", ".join(counts) or "no forces"
