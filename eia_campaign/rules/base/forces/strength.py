"""How many units a power or a free state has, which is what it pays upkeep for."""

from collections import Counter

from eia_campaign.rules.base.forces.sheets import totals
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.armies import sheet_of
from eia_campaign.rules.empires.records.statements import minor_of, power_of
from eia_campaign.rules.empires.tables import FORCES


def units_of(position: Position, account: str) -> Counter[str]:
    """A free state that has no pieces on the sheet has its starting strength, and what has arrived since."""
    power, minor = power_of(account), minor_of(account)
    if not minor:
        strength = position.state.get(FORCES, power)
        return Counter(strength.units if strength else {})
    pieces = [
        each.model_copy(update={"minor": None})
        for each in sheet_of(position.state, power).values()
        if each.minor == minor
    ]
    if not pieces and (grown := position.state.get(FORCES, account)):
        return Counter(grown.units)
    return Counter(totals(pieces)) if pieces else starting_army(position, minor)


def starting_army(position: Position, minor: str) -> Counter[str]:
    """As the variant gives it, or else as its figure does."""
    row = position.rulebook.minor[minor]
    infantry, cavalry, ships = row.infantry or 0, row.cavalry or 0, row.ships or 0
    figure = position.figures.get(f"army.{minor}")
    if figure and figure.known and not row.has_army:
        infantry, cavalry, ships = figure.row
    return Counter(infantry=infantry, cavalry=cavalry, ships=ships, corps=int(infantry > 0), fleets=int(ships > 0))
