"""Provinces that change hands. Those that a variant lists are offered with their values."""

from collections.abc import Iterator

from eia_campaign.engine.commands import Choice, Pick
from eia_campaign.engine.turn import Why
from eia_campaign.engine.words import dollars
from eia_campaign.rules.base.plans import PROVINCES, Province
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.rulebook import ProvinceRow
from eia_campaign.rules.empires.turn import Turn


def province_key(name: str) -> str:
    return f"province-{'-'.join(name.casefold().split())}"


def listed_provinces(position: Position) -> Iterator[Choice]:
    """A minor's provinces go with the minor, so they are not among these."""
    for row in position.rulebook.provinces:
        if row.owner not in position.rulebook.minor:
            label = f"{row.name} ({dollars(row.money)}, {row.manpower} manpower)"
            yield Choice(row.key, label, holder_of(position, row), group=position.name(row.owner))


LISTED_PROVINCE = Pick("province", listed_provinces)


def holder_of(position: Position, row: ProvinceRow) -> str:
    taken = position.state.get(PROVINCES, province_key(row.name))
    return taken.holder if taken and taken.ceded else row.owner


def cede(turn: Turn, row: ProvinceRow, to: str, why: Why) -> None:
    if to == row.owner:
        turn.remove(PROVINCES, province_key(row.name), why)
    else:
        ceded = Province(name=row.name, home=row.owner, holder=to, ceded=True, money=row.money, manpower=row.manpower)
        turn.set(PROVINCES, province_key(row.name), ceded, why)
