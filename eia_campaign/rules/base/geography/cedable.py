"""The provinces that a deal can cede. For a nation whose provinces the rules do not list, the map's are taken."""

from collections.abc import Iterator
from decimal import Decimal

from eia_campaign.engine.commands import Choice, Pick
from eia_campaign.rules.base.geography.lands import Lands
from eia_campaign.rules.base.geography.provinces import listed_provinces
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.rulebook import ProvinceRow


def _only_on_the_map(position: Position) -> Iterator[tuple[ProvinceRow, str]]:
    """Lists each such province with its holder. Its row is worth nothing, since its values are not known."""
    book = position.rulebook
    unlisted = book.power.keys() - {row.owner for row in book.provinces}
    if not unlisted:
        return
    for land in Lands(position).all().values():
        if land.home in unlisted and land.region != land.home:
            row = ProvinceRow(
                key=land.region,
                name=land.name,
                owner=land.home,
                money=Decimal(0),
                manpower=0,
                source="",
                trust="unknown",
            )
            yield row, land.controller


def cedable_province(position: Position, key: str) -> ProvinceRow | None:
    book = position.rulebook
    if listed := next((row for row in book.provinces if row.key == key), None):
        return None if listed.owner in book.minor else listed
    return next((row for row, _ in _only_on_the_map(position) if row.key == key), None)


def _choices(position: Position) -> Iterator[Choice]:
    yield from listed_provinces(position)
    for row, holder in _only_on_the_map(position):
        yield Choice(row.key, row.name, holder, group=position.name(row.owner))


CEDABLE_PROVINCE = Pick("province", _choices)
