"""Cuts a scan into the tiles of every level."""

from collections.abc import Generator, Iterator
from io import BytesIO
from itertools import product

from PIL import Image

from eia_campaign.ledger.models import BoardTile, OwnBoard
from eia_campaign.web.board.own.pyramid import TILE, levels_of
from eia_campaign.web.board.own.scan import Scan

QUALITY = 80


def cut(scan: Scan, board: OwnBoard) -> Iterator[BoardTile]:
    """Yields the tiles, unsaved. Each is made from the four below it, so only a few are held at once."""
    last_level = levels_of(scan.width, scan.height) - 1

    def tiles_under(level: int, column: int, row: int) -> Generator[BoardTile, None, Image.Image | None]:
        span = TILE << (last_level - level)
        left = column * span
        top = row * span
        if left >= scan.width or top >= scan.height:
            return None
        if level == last_level:
            square = scan.crop((left, top, min(left + TILE, scan.width), min(top + TILE, scan.height)))
        else:
            quarters = {}
            for across, down in product((0, 1), repeat=2):
                if quarter := (yield from tiles_under(level + 1, 2 * column + across, 2 * row + down)):
                    quarters[across * TILE, down * TILE] = quarter
            square = _joined(quarters).reduce(2)
        yield BoardTile(board=board, level=level, column=column, row=row, content=_jpeg(square))
        return square

    yield from tiles_under(0, 0, 0)


def _joined(quarters: dict[tuple[int, int], Image.Image]) -> Image.Image:
    left, top = max(quarters)
    last = quarters[left, top]
    whole = Image.new("RGB", (left + last.width, top + last.height))
    for corner, quarter in quarters.items():
        whole.paste(quarter, corner)
    return whole


def _jpeg(square: Image.Image) -> bytes:
    file = BytesIO()
    square.save(file, "JPEG", quality=QUALITY, optimize=True, comment=b"")  # or the upload's comment would be copied
    return file.getvalue()
