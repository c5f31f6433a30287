"""What a power's own pages start from. The game master sees them as that seat does."""

from dataclasses import dataclass

from eia_campaign.ledger.reader import Reader
from eia_campaign.web.shared.board import Board
from eia_campaign.web.shared.page import Page, as_seat, position_of


@dataclass(frozen=True)
class SeatView:
    """The campaign as one seat sees it, and never more than the viewer does."""

    reader: Reader
    board: Board


def seat_view(page: Page, power: str) -> SeatView:
    reader = as_seat(page.member, power)
    if reader is page.member:
        return SeatView(reader, page.board)
    return SeatView(reader, Board(position_of(reader), page.member.holders, page.viewer))
