"""The force sheets and statements that allies show to each other, arranged for pages."""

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
    """What the power can show. It is empty unless the viewer may show it, and there is an ally to show it to."""
    received: list[tuple[str, str]]
    """The words and the address of each link."""


def sharing(page: Page, power: str, *sheets: SheetKind) -> Sharing:
    position = page.position
    if not (page.viewer.sees_all or power in page.viewer.powers):
        return Sharing(power, [], [])
    rows = [row for row in position.state.rows(SHOWN).values() if row.sheet in sheets]
    offers = []
    if any(are_allies(position.state, power, other) for other in position.power_names):
        for sheet in sheets:
            allies = [position.name(row.to) for row in rows if row.power == power and row.sheet == sheet]
            offers.append(Offer(sheet, SHEET_NAMES[sheet], allies))
    received = [
        (f"{position.name(row.power)}'s {row.what}", page.url(PAGES[row.sheet], row.power))
        for row in rows
        if row.to == power
    ]
    return Sharing(power, offers, received)
