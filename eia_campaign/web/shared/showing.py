"""The sheets that one power shows to its allies, and those that they show to it, arranged for pages."""

from dataclasses import dataclass

from eia_campaign.rules.empires.records.showing import SHEET_NAMES, SHOWN, SheetKind, are_allies
from eia_campaign.web.shared.page import Page

PAGES = {"quarter": "players:sheet", "forces": "players:forces"}


@dataclass(frozen=True)
class Offer:
    sheet: SheetKind
    what: str
    to: list[str]


@dataclass(frozen=True)
class Sharing:
    power: str
    offers: list[Offer]
    """Empty unless the viewer may show them, and there is an ally to show them to."""
    received: list[tuple[str, str]]
    """The words and the address of each link."""


def sharing(page: Page, power: str, *sheets: SheetKind) -> Sharing:
    position, viewer = page.position, page.viewer
    rows = [row for row in position.state.rows(SHOWN).values() if row.sheet in sheets]
    has_allies = any(are_allies(position.state, power, other) for other in position.power_names)
    offers = [
        Offer(
            each, SHEET_NAMES[each], [position.name(row.to) for row in rows if (row.power, row.sheet) == (power, each)]
        )
        for each in sheets
    ]
    received = [
        (f"{position.name(row.power)}'s {row.what}", page.url(PAGES[row.sheet], row.power))
        for row in rows
        if row.to == power
    ]
    is_his = viewer.sees_all or power in viewer.powers
    return Sharing(power, offers if has_allies and is_his else [], received if is_his else [])
