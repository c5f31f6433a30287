"""How many units a power or a free state has, which is what it pays upkeep for."""

from collections import Counter

from eia_campaign.rules.base.sheets import totals
from eia_campaign.rules.empires.armies import sheet_of
from eia_campaign.rules.empires.books import minor_of, power_of
from eia_campaign.rules.empires.position import Position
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
    row = position.rulebook.minor[minor]
    printed = {
        "infantry": row.infantry,
        "cavalry": row.cavalry,
        "ships": row.ships,
        "corps": bool(row.infantry),
        "fleets": bool(row.ships),
    }
    return Counter(totals(pieces) if pieces else {unit: int(count or 0) for unit, count in printed.items()})
