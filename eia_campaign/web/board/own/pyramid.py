"""The picture is kept as square tiles, at its full size and at each half of that, down to a single tile."""

import math
from typing import TypedDict

from django.urls import reverse

from eia_campaign.ledger.models import OwnBoard

TILE = 512  # pixels
SIZE_STEP = 8


class Tiles(TypedDict):
    """What `static/eia/board/tiles.js` needs."""

    url: str
    width: float
    """In the ground's units."""
    height: float
    levels: int
    zoom: int
    """The zoom at which the last level is shown."""
    size: int
    """How wide a tile is drawn at that zoom."""
    pixels: int
    """How wide a whole tile is."""


def levels_of(width: int, height: int) -> int:
    tiles_across = math.ceil(max(width, height) / TILE)
    return (tiles_across - 1).bit_length() + 1


def tiles_of(board: OwnBoard, pixels_to_a_unit: float) -> Tiles:
    """Lays the tiles on a ground. The scale is rounded, so that tiles meet exactly and a small drag leaves it be."""
    zoom = math.floor(math.log2(pixels_to_a_unit))
    size = round(TILE * 2**zoom / pixels_to_a_unit / SIZE_STEP) * SIZE_STEP
    unit = TILE * 2.0**zoom / size
    first = reverse("players:own_board_tile", args=[board.campaign_id, board.pk, 0, 0, 0])
    return Tiles(
        url=first.replace("/0/0/0.jpg", "/{z}/{x}/{y}.jpg"),
        width=board.width / unit,
        height=board.height / unit,
        levels=levels_of(board.width, board.height),
        zoom=zoom,
        size=size,
        pixels=TILE,
    )
