"""Reads an uploaded picture, however it was saved, as upright squares in a screen's colours."""

import struct
from collections.abc import Iterator
from contextlib import closing, contextmanager
from io import BytesIO
from typing import IO

from PIL import ExifTags, Image, ImageCms, UnidentifiedImageError

from eia_campaign.engine.refusals import Malformed, TooLarge
from eia_campaign.hosting.uploads import MEGABYTE

FORMATS = ("JPEG", "PNG", "TIFF", "WEBP", "GIF", "BMP")
KINDS = "JPEG, PNG, TIFF, WebP, GIF or BMP"
LARGEST_FILE = 120 * MEGABYTE
MOST_PIXELS = 120_000_000
LONGEST_SIDE = 20_000
SHORTEST_SIDE = 200

TOO_HEAVY = f"A picture can be at most {LARGEST_FILE // MEGABYTE} MB. Save it as a JPEG, which is far smaller."
PIXEL_LIMITS = f"A picture can have {MOST_PIXELS // 10**6} million pixels, and {LONGEST_SIDE:,} along a side"
DAMAGED = "The picture is damaged or cut short. Save it again as a JPEG, and send that."

# Pillow's own limit is lower, and would warn of a scan of 10,000 by 10,000.
Image.MAX_IMAGE_PIXELS = MOST_PIXELS

Box = tuple[int, int, int, int]

# By EXIF's orientation, what makes a picture upright: to swap its axes, and then to flip it across and down.
SWAPPED = (5, 6, 7, 8)
FLIPPED_ACROSS = (2, 3, 6, 7)
FLIPPED_DOWN = (3, 4, 7, 8)


class Scan:
    """A decoded picture. Only one square at a time is turned and converted, since a whole copy may take 400 MB."""

    def __init__(self, image: Image.Image) -> None:
        self._image = image
        self._orientation = image.getexif().get(ExifTags.Base.Orientation)
        self._to_screen = _colour_transform(image)
        self.width, self.height = image.size[::-1] if self._orientation in SWAPPED else image.size

    def crop(self, box: Box) -> Image.Image:
        left, top, right, bottom = box
        if self._orientation in FLIPPED_ACROSS:
            left, right = self.width - right, self.width - left
        if self._orientation in FLIPPED_DOWN:
            top, bottom = self.height - bottom, self.height - top
        if self._orientation in SWAPPED:
            square = self._image.crop((top, left, bottom, right)).transpose(Image.Transpose.TRANSPOSE)
        else:
            square = self._image.crop((left, top, right, bottom))
        if self._orientation in FLIPPED_ACROSS:
            square = square.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        if self._orientation in FLIPPED_DOWN:
            square = square.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
        return self._in_screen_colours(square)

    def _in_screen_colours(self, square: Image.Image) -> Image.Image:
        if square.mode.startswith("I;16"):  # Pillow's conversion would clip these greys, not scale them
            return square.convert("I").point(lambda grey: grey / 257).convert("RGB")
        if square.has_transparency_data:
            paper = Image.new("RGBA", square.size, "white")
            square = Image.alpha_composite(paper, square.convert("RGBA"))
        if square.mode != "CMYK":
            square = square.convert("RGB")
        return self._to_screen.apply(square) if self._to_screen else square.convert("RGB")


def _colour_transform(image: Image.Image) -> ImageCms.ImageCmsTransform | None:
    """Follows the colour profile that a scanner or a printer's program has left in the file, if it can be used."""
    profile = image.info.get("icc_profile")
    if not isinstance(profile, bytes):
        return None
    mode = "CMYK" if image.mode == "CMYK" else "RGB"
    try:
        return ImageCms.buildTransform(BytesIO(profile), ImageCms.createProfile("sRGB"), mode, "RGB")
    except ImageCms.PyCMSError:
        return None


@contextmanager
def opened(file: IO[bytes]) -> Iterator[Image.Image]:
    """Reads only the header, and refuses whatever that shows to be unfit. The pixels are freed on leaving."""
    start = file.read(16)
    file.seek(0)
    try:
        image = Image.open(file, formats=FORMATS)
    except Image.DecompressionBombError:
        raise TooLarge(f"{PIXEL_LIMITS}. This one has more than twice as many. Save it smaller.") from None
    except UnidentifiedImageError:
        raise Malformed(_what_it_is(start)) from None
    except (OSError, ValueError):
        raise Malformed(DAMAGED) from None
    with closing(image):
        _check_header(image)
        yield image


def _what_it_is(start: bytes) -> str:
    if not start:
        return "The file is empty."
    if start.startswith(b"%PDF"):
        return "This is a PDF. Open it, export the page with the board as a JPEG or PNG, and send that."
    if start[4:8] == b"ftyp":
        return "This is a video, or a photograph in HEIC or AVIF. Export the picture as a JPEG, and send that."
    return f"The file is damaged, or is not a picture. Send a {KINDS}."


def _check_header(image: Image.Image) -> None:
    size = f"This one is {image.width:,} by {image.height:,}"
    if image.width * image.height > MOST_PIXELS or max(image.size) > LONGEST_SIDE:
        raise TooLarge(f"{PIXEL_LIMITS}. {size}. Save it smaller.")
    if min(image.size) < SHORTEST_SIDE:
        raise Malformed(f"A picture needs at least {SHORTEST_SIDE} pixels along each side. {size}.")
    if image.mode in ("I", "F"):
        raise Malformed("This picture holds measurements in place of colours. Save it with 8 or 16 bits a channel.")


def decoded(image: Image.Image) -> Scan:
    try:
        image.load()
        return Scan(image)
    except MemoryError:
        raise TooLarge("The server has too little memory for a picture of this size. Save it smaller.") from None
    except (OSError, ValueError, SyntaxError, TypeError, struct.error, Image.DecompressionBombError):
        raise Malformed(DAMAGED) from None
