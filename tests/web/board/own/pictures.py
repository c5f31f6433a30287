"""Pictures of a made-up board, whose projection is Mercator's and so unlike our map's."""

import math
import struct
import zlib
from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from tests.driver import Api

SIZE = (1400, 1200)
CORNERS = ("lisbon", "st-petersburg", "cairo")
RED, GREEN, BLUE, YELLOW = (200, 30, 30), (30, 160, 30), (30, 30, 200), (230, 220, 40)


def quartered(size=SIZE):
    """Red and green above, blue and yellow below."""
    image = Image.new("RGB", (2, 2))
    image.putdata([RED, GREEN, BLUE, YELLOW])
    return image.resize(size, Image.Resampling.NEAREST)


def saved(image, kind="JPEG", **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def header_only(width, height):
    """A PNG that claims a size and has no pixels."""
    chunks = [b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0), b"IDAT"]
    packed = [struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks]
    return b"\x89PNG\r\n\x1a\n" + b"".join(packed)


def printed_at(lon, lat, size=SIZE):
    """Where that board shows a place. It runs from 12° west to 48° east, and down from 62° north."""

    def north(degrees):
        return math.degrees(math.asinh(math.tan(math.radians(degrees))))

    scale = size[0] / 60
    return (lon + 12) * scale, (north(62) - north(lat)) * scale


def upload(game, content=None, by="gm"):
    file = SimpleUploadedFile("board.jpg", saved(quartered()) if content is None else content)
    return Api(by).post(f"/api/v1/{game.api}own-board/", {"file": file})


def pin(game, method="post", **points):
    pins = [{"place": place, "x": x, "y": y} for place, (x, y) in points.items()]
    return Api("gm").send(f"{game.api}own-board/pins/", {"pins": pins}, method)


def true_points(places, *ids):
    return {id: printed_at(places.get(id).lon, places.get(id).lat) for id in ids}
