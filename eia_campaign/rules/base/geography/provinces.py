"""Provinces that change hands. Those that a variant lists are offered with their values."""

from collections.abc import Iterator
from decimal import Decimal

from eia_campaign.engine.commands import Choice, Pick
from eia_campaign.engine.turn import Why
from eia_campaign.engine.words import dollars
from eia_campaign.rules.base.economy.plan import PROVINCES, Province
from eia_campaign.rules.empires.places.spelling import spelled
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.rulebook import ProvinceRow
from eia_campaign.rules.empires.turn import Turn


def province_key(name: str) -> str:
    return f"province-{'-'.join(name.casefold().split())}"


def worth(position: Position, row: ProvinceRow) -> tuple[Decimal, int]:
    """Answers a province's money and manpower, with what the game master has entered from the box."""
    if row.figure_key("money") not in position.figures:
        return row.money, row.manpower
    money = position.figures[row.figure_key("money")].number
    manpower = position.figures[row.figure_key("manpower")].whole
    return money, manpower


def usual_name(position: Position, name: str) -> str:
    """Answers the map's name for a province, such as Tyrol for Tirol, unless the record has it under the typed one."""
    listed = (province_key(row.name) for row in position.rulebook.provinces)
    if province_key(name) in (*position.state.rows(PROVINCES), *listed):
        return name
    region = position.gazetteer.regions_by_name.get(spelled(name))
    return region.name if region else name


def province_named(position: Position, name: str) -> ProvinceRow | None:
    key = province_key(usual_name(position, name))
    rows = (row for row in position.rulebook.provinces if row.owner not in position.rulebook.minor)
    return next((row for row in rows if province_key(row.name) == key), None)


def listed_provinces(position: Position) -> Iterator[Choice]:
    """Offers the provinces that can change hands. Those of a minor go with the minor, and are left out."""
    for row in position.rulebook.provinces:
        if row.owner not in position.rulebook.minor:
            money, manpower = worth(position, row)
            label = f"{row.name} ({dollars(money)}, {manpower} manpower)"
            yield Choice(row.key, label, holder_of(position, row), group=position.name(row.owner))


LISTED_PROVINCE = Pick("province", listed_provinces)


def holder_of(position: Position, row: ProvinceRow) -> str:
    taken = position.state.get(PROVINCES, province_key(row.name))
    return taken.holder if taken and taken.ceded else row.owner


def lacks_values(position: Position, province: Province) -> bool:
    """Says whether a province was ceded from the map alone, and nobody has entered its money and manpower since."""
    return bool(province.listed) and all(row.key != province.listed for row in position.rulebook.provinces)


def cede(turn: Turn, row: ProvinceRow, to: str, why: Why) -> None:
    taken = turn.state.get(PROVINCES, province_key(row.name))
    if to == row.owner:
        turn.remove(PROVINCES, province_key(row.name), why)
    elif taken and row not in turn.rulebook.provinces:  # it keeps the values that the game master has entered
        turn.set(PROVINCES, province_key(row.name), taken.model_copy(update={"holder": to, "ceded": True}), why)
    else:
        money, manpower = worth(turn, row)
        ceded = Province(
            name=row.name, home=row.owner, holder=to, ceded=True, money=money, manpower=manpower, listed=row.key
        )
        turn.set(PROVINCES, province_key(row.name), ceded, why)
