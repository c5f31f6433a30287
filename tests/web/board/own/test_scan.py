import random
from contextlib import suppress
from io import BytesIO

import pytest
from PIL import ExifTags, Image, ImageCms, ImageOps

from eia_campaign.engine.refusals import Malformed, TooLarge
from eia_campaign.ledger.models import OwnBoard
from eia_campaign.web.board.own.cutting import cut
from eia_campaign.web.board.own.scan import FORMATS, decoded, opened
from tests.web.board.own.pictures import BLUE, GREEN, RED, YELLOW, header_only, quartered, saved

SMALL = (300, 200)


def tiles(content):
    with opened(BytesIO(content)) as image:
        found = cut(decoded(image), OwnBoard())
        return {(tile.level, tile.column, tile.row): Image.open(BytesIO(tile.content)) for tile in found}


def quarters(image):
    return [
        band for y in (1, 3) for x in (1, 3) for band in image.getpixel((image.width * x // 4, image.height * y // 4))
    ]


def looks(*colours):
    return pytest.approx([band for colour in colours for band in colour], abs=15)


@pytest.mark.parametrize(
    ("kind", "mode", "options"),
    [
        *((kind, "RGB", {}) for kind in FORMATS),
        ("JPEG", "RGB", {"progressive": True}),
        ("JPEG", "RGB", {"icc_profile": b"no profile at all"}),
        ("JPEG", "RGB", {"icc_profile": ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()}),
        ("JPEG", "CMYK", {}),
        ("MPO", "RGB", {"save_all": True, "append_images": [Image.new("RGB", SMALL)]}),
        ("PNG", "RGBA", {}),
        ("TIFF", "CMYK", {"compression": "tiff_lzw"}),
        ("TIFF", "LAB", {}),
        ("TIFF", "RGB", {"compression": "jpeg"}),
        ("TIFF", "RGB", {"save_all": True, "append_images": [Image.new("RGB", SMALL)]}),
    ],
)
def test_a_picture_keeps_its_colours_however_it_was_saved(kind, mode, options):
    whole = tiles(saved(quartered(SMALL).convert(mode), kind, **options))[0, 0, 0]

    assert (whole.format, whole.mode, whole.size) == ("JPEG", "RGB", SMALL)
    assert quarters(whole) == looks(RED, GREEN, BLUE, YELLOW)


@pytest.mark.parametrize(
    ("kind", "mode", "colour", "options", "grey"),
    [
        ("PNG", "I;16", 0x4040, {}, 64),
        ("TIFF", "I;16B", 0x4040, {}, 64),
        ("JPEG", "L", 64, {}, 64),
        ("TIFF", "1", 1, {"compression": "group4"}, 255),
        ("PNG", "RGBA", (0, 0, 0, 0), {}, 255),
        ("PNG", "LA", (0, 128), {}, 127),
        ("GIF", "P", 0, {"transparency": 0}, 255),
    ],
)
def test_greys_are_scaled_and_what_is_clear_lies_on_white(kind, mode, colour, options, grey):
    whole = tiles(saved(Image.new(mode, SMALL, colour), kind, **options))[0, 0, 0]

    assert whole.getpixel((50, 50)) == pytest.approx((grey,) * 3, abs=2)


@pytest.mark.parametrize("kind", ["JPEG", "TIFF"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_photograph_is_turned_upright(kind, orientation):
    photograph = quartered((1100, 600))
    photograph.getexif()[ExifTags.Base.Orientation] = orientation
    upright = ImageOps.exif_transpose(photograph)

    whole = tiles(saved(photograph, kind, exif=photograph.getexif()))[0, 0, 0]

    assert whole.size == (upright.width // 4, upright.height // 4)
    assert quarters(whole) == pytest.approx(quarters(upright), abs=12)


def test_a_tile_tells_nothing_of_the_camera():
    exif = Image.Exif()
    exif[ExifTags.Base.Artist] = "Gina at home"

    whole = tiles(saved(quartered(SMALL), exif=exif, comment="Gina at home"))[0, 0, 0]

    assert b"Gina" not in whole.fp.getvalue()


@pytest.mark.parametrize(
    ("size", "expected"),
    [
        ((512, 512), {(0, 0, 0): (512, 512)}),
        ((513, 200), {(0, 0, 0): (257, 100), (1, 0, 0): (512, 200), (1, 1, 0): (1, 200)}),
        (
            (200, 1100),
            {(0, 0, 0): (50, 275), (1, 0, 0): (100, 512), (1, 0, 1): (100, 38)}
            | {(2, 0, 0): (200, 512), (2, 0, 1): (200, 512), (2, 0, 2): (200, 76)},
        ),
    ],
)
def test_each_level_is_half_the_next_down_to_one_tile(size, expected):
    assert {key: tile.size for key, tile in tiles(saved(quartered(size))).items()} == expected


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("size", [(10_000, 10_000), (20_000, 6_000), (200, 200)])
def test_the_limits_admit_a_large_scan_without_a_warning(size):
    with opened(BytesIO(header_only(*size))) as image:
        assert image.size == size


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize(
    ("content", "refusal", "cause"),
    [
        (header_only(12_000, 10_001), TooLarge, "120 million pixels.* 12,000 by 10,001"),
        (header_only(20_001, 300), TooLarge, "20,000 along a side"),
        (header_only(90_000, 90_000), TooLarge, "more than twice as many"),
        (header_only(199, 900), Malformed, "at least 200 pixels"),
        (saved(Image.new("F", SMALL), "TIFF"), Malformed, "8 or 16 bits"),
        (b"%PDF-1.7\n", Malformed, "PDF.* export the page"),
        (b"\0\0\0\x18ftypheic\0\0\0\0", Malformed, "HEIC"),
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", Malformed, "not a picture"),
        (b"", Malformed, "empty"),
    ],
    ids=range(9),
)
def test_the_header_is_enough_to_refuse(content, refusal, cause):
    with pytest.raises(refusal, match=cause), opened(BytesIO(content)):
        pass


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("kind", FORMATS)
def test_a_damaged_file_is_read_or_refused(kind):
    content = saved(quartered(SMALL), kind)
    chance = random.Random(kind)
    with pytest.raises(Malformed, match="damaged"):
        tiles(content[: len(content) * 2 // 3])
    for _ in range(30):
        damaged = bytearray(content)
        damaged[chance.randrange(min(len(content), 200))] = chance.randrange(256)
        with suppress(Malformed, TooLarge):
            assert (0, 0, 0) in tiles(bytes(damaged))
