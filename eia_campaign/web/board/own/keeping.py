"""Takes a picture in, hands out its tiles, and removes it."""

import math
import threading
from itertools import islice

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.http import HttpResponse
from django.utils.cache import patch_cache_control

from eia_campaign.accounts.access import Member, campaigns_of
from eia_campaign.accounts.models import User
from eia_campaign.engine.refusals import Impossible, NotFound, TooLarge
from eia_campaign.ledger.models import BoardTile, Campaign, OwnBoard
from eia_campaign.ledger.writer import locked
from eia_campaign.web.board.own.cutting import cut
from eia_campaign.web.board.own.ground import board_of
from eia_campaign.web.board.own.pins import Pin, pins_of
from eia_campaign.web.board.own.scan import LARGEST_FILE, TOO_HEAVY, Scan, decoded, opened

TILE_TYPE = "image/jpeg"
FILED_AT_ONCE = 32  # tiles
SAME_SHAPE = 0.005
YEAR = 365 * 24 * 3600

_decoding = threading.Lock()  # one scan in memory at a time


def _check_may_change(member: Member) -> None:
    member.require_game_master()
    if member.campaign.is_closed:
        raise Impossible("This campaign can only be read, so its board cannot be changed.")


def locked_for_change(member: Member) -> Campaign:
    member = member.under_lock()
    _check_may_change(member)
    return member.campaign


def required_board(campaign: Campaign) -> OwnBoard:
    board = board_of(campaign)
    if not board:
        raise NotFound("This campaign has no picture of its own board.")
    return board


def upload(member: Member, file: UploadedFile) -> OwnBoard:
    """Makes a picture the campaign's board. The earlier one stays in use until the last tile is filed."""
    _check_may_change(member)
    if (file.size or 0) > LARGEST_FILE:
        raise TooLarge(TOO_HEAVY)
    board = OwnBoard(campaign=member.campaign)
    try:
        with opened(file) as image, _decoding:
            _file_tiles(decoded(image), board)
        _put_in_use(member, board)
    except Exception:
        OwnBoard.objects.filter(pk=board.pk).delete()
        raise
    return board


def _file_tiles(scan: Scan, board: OwnBoard) -> None:
    """The cutting is done between the transactions, so that play goes on meanwhile."""
    board.width = scan.width
    board.height = scan.height
    tiles = cut(scan, board)
    while batch := list(islice(tiles, FILED_AT_ONCE)):
        with transaction.atomic():
            locked(board.campaign_id)  # it may have been deleted
            board.save()
            BoardTile.objects.bulk_create(batch)


@transaction.atomic
def _put_in_use(member: Member, board: OwnBoard) -> None:
    if earlier := board_of(locked_for_change(member)):
        board.pins = _pins_carried_over(earlier, board)
        earlier.delete()
    board.in_use = True
    board.save()


def _pins_carried_over(earlier: OwnBoard, board: OwnBoard) -> list[Pin]:
    """A picture of the same shape is taken for the same board, sharper or retouched."""
    across = board.width / earlier.width
    down = board.height / earlier.height
    if not math.isclose(across, down, rel_tol=SAME_SHAPE):
        return []
    return [pin._replace(x=round(pin.x * across, 1), y=round(pin.y * down, 1)) for pin in pins_of(earlier)]


@transaction.atomic
def remove(member: Member) -> None:
    required_board(locked_for_change(member)).delete()


def served_tile(account: User, campaign_id: int, id: str, level: int, column: int, row: int) -> HttpResponse:
    """Answers a member in one query, without reading the campaign's state, since a page asks for many."""
    campaigns = campaigns_of(account).filter(pk=campaign_id)
    tiles = BoardTile.objects.filter(board=id, board__in_use=True, board__campaign__in=campaigns)
    tile = tiles.filter(level=level, column=column, row=row).first()
    if not tile:
        raise NotFound("There is no such tile, or it is not for you to see.")
    response = HttpResponse(tile.content, TILE_TYPE, headers={"Cross-Origin-Resource-Policy": "same-origin"})
    patch_cache_control(response, private=True, max_age=YEAR, immutable=True)
    return response
