"""What a power's own pages start from. The game master sees them as that seat does."""

from dataclasses import dataclass

from eia_campaign.engine.refusals import NotFound
from eia_campaign.ledger.reader import Reader
from eia_campaign.web.shared.board import Board
from eia_campaign.web.shared.page import Page, position_of


@dataclass(frozen=True)
class SeatView:
    """The campaign as one seat sees it, and never more than the viewer does."""

    reader: Reader
    board: Board


def seat_view(page: Page, power: str) -> SeatView:
    if not page.viewer.acts_for(power):
        raise NotFound("That page is its player's and the game master's.")
    viewer = page.viewer.over_the_shoulder_of(power)
    if viewer == page.viewer:
        return SeatView(page.member, page.board)
    reader = Reader(page.campaign, viewer)
    return SeatView(reader, Board(position_of(reader), page.member.holders, page.viewer))
