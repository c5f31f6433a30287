"""The map as a PNG, for a forum. It is painted at twice its size and then reduced, since Pillow draws hard edges."""

import io
from collections.abc import Iterable
from functools import lru_cache
from importlib.resources import files
from itertools import pairwise
from math import ceil, hypot
from threading import Lock

from PIL import Image, ImageChops, ImageDraw, ImageFont

from eia_campaign.web.map import legend, lettering
from eia_campaign.web.map.drawing import TILE, WEAVES, Disc, Figure, Group, Item, Pattern, Pen, Text
from eia_campaign.web.map.picture import Picture
from eia_campaign.web.map.plate import in_order, plate_of
from eia_campaign.web.map.shapes import HEIGHT, WIDTH

SCALE = 0.8  # pixels to a unit of the plate, before the reduction
FACES = {"roman": "Regular", "italic": "It", "bold": "Bold"}
DASH = 12  # pixels

Point = tuple[float, float]

_painting = Lock()  # a canvas is large, so only one is held at a time


@lru_cache(maxsize=4)
def as_png(picture: Picture) -> bytes:
    names = lettering.names(picture.gazetteer, "far")
    return painted([*in_order(plate_of(picture), [names]), legend.key(picture)], (WIDTH, HEIGHT))


def painted(layers: Iterable[Item], size: tuple[int, int]) -> bytes:
    """Paints layers, the lowest first, on a plate of that many units."""
    file = io.BytesIO()
    with _painting:
        canvas = Image.new("RGB", (round(size[0] * SCALE), round(size[1] * SCALE)))
        for layer in layers:
            _paint(canvas, layer, (0, 0))
        canvas.reduce(2).save(file, "PNG")
    return file.getvalue()


def _paint(canvas: Image.Image, item: Item, origin: Point) -> None:
    def pixel(x: float, y: float) -> Point:
        return (origin[0] + x) * SCALE, (origin[1] + y) * SCALE

    match item:
        case Group(hidden=False):
            x, y = item.at or (0, 0)
            for each in item.items:
                _paint(canvas, each, (origin[0] + x, origin[1] + y))
        case Figure(lines=[_, *_]):
            lines = [list(map(pixel, line[::2], line[1::2])) for line in item.lines]
            _figure(canvas, lines, item.pen, closed=item.closed)
        case Disc():
            _figure(canvas, [_ring(pixel(item.x, item.y), item.radius * SCALE)], item.pen, closed=True)
        case Text():
            _text(canvas, item, pixel(item.x, item.y))


def _ring(centre: Point, radius: float) -> list[Point]:
    turns = (complex(*centre) + radius * 1j ** (step / 8) for step in range(32))
    return [(point.real, point.imag) for point in turns]


def _figure(canvas: Image.Image, lines: list[list[Point]], pen: Pen, *, closed: bool) -> None:
    """Paints through a mask that is no larger than the part of the figure that is on the canvas."""
    margin = ceil(pen.width)
    left = max(0, int(min(x for line in lines for x, _ in line)) - margin)
    top = max(0, int(min(y for line in lines for _, y in line)) - margin)
    lines = [[(x - left, y - top) for x, y in line] for line in lines]
    width = min(canvas.width - left, ceil(max(x for line in lines for x, _ in line)) + margin + 1)
    height = min(canvas.height - top, ceil(max(y for line in lines for _, y in line)) + margin + 1)
    if width <= 0 or height <= 0:
        return
    strength = round(255 * pen.opacity)
    if pen.fill or pen.pattern:
        mask = Image.new("L", (width, height))
        for line in lines:
            ImageDraw.Draw(mask).polygon(line, strength)
        if pen.pattern:
            mask = ImageChops.darker(mask, _woven(pen.pattern, mask.size, (left, top)))
        canvas.paste(pen.pattern.colour if pen.pattern else pen.fill, (left, top), mask)
    if pen.stroke:
        mask = Image.new("L", (width, height))
        for line in lines:
            whole = [*line, line[0]] if closed else line
            for part in _dashes(whole) if pen.dashed else [whole]:
                _stroke(mask, part, pen.width * SCALE, strength)
        canvas.paste(pen.stroke, (left, top), mask)


def _stroke(mask: Image.Image, line: list[Point], width: float, strength: int = 255) -> None:
    draw = ImageDraw.Draw(mask)
    draw.line(line, strength, max(1, round(width)))
    if width > 3:
        for point in line:
            draw.circle(point, width / 2 - 0.5, strength)


def _dashes(line: list[Point]) -> list[list[Point]]:
    dashes = []
    travelled = 0
    for (x, y), (next_x, next_y) in pairwise(line):
        steps = max(1, round(hypot(next_x - x, next_y - y) / 2))
        points = [(x + (next_x - x) * step / steps, y + (next_y - y) * step / steps) for step in range(steps + 1)]
        for start, end in pairwise(points):
            travelled += 2
            if travelled % (DASH * 1.5) < DASH:
                dashes.append([start, end])
    return dashes


def _woven(pattern: Pattern, size: tuple[int, int], corner: tuple[int, int]) -> Image.Image:
    """Fills a mask with a pattern, whose tiles are laid from the plate's corner so that neighbours match."""
    side = round(TILE * SCALE)
    lines, width = WEAVES[pattern.weave]
    tile = Image.new("L", (side, side))
    for line in lines:
        _stroke(tile, [(x * SCALE, y * SCALE) for x, y in zip(line[::2], line[1::2], strict=True)], width * SCALE)
    mask = Image.new("L", size)
    for x in range(-(corner[0] % side), size[0], side):
        for y in range(-(corner[1] % side), size[1], side):
            mask.paste(tile, (x, y))
    return mask


@lru_cache(maxsize=128)
def _font(face: str, size: int) -> ImageFont.FreeTypeFont:
    file = files("font_source_serif_pro") / "files" / f"SourceSerifPro-{FACES[face]}.ttf"
    return ImageFont.truetype(str(file), size)


def _text(canvas: Image.Image, text: Text, at: Point) -> None:
    """Sets the letters one by one on a strip, which is then turned about its middle."""
    font = _font(text.face, max(1, round(text.size * SCALE)))
    words = " ".join(text.words.split())
    natural = font.getlength(words)
    width = text.width * SCALE or natural
    spacing = (width - natural) / max(len(words) - 1, 1)
    margin = ceil(font.size)
    strip = Image.new("L", (ceil(width) + 2 * margin, 2 * margin))
    draw = ImageDraw.Draw(strip)
    for number, letter in enumerate(words):
        x = margin + font.getlength(words[: number + 1]) - font.getlength(letter) + number * spacing
        draw.text((x, margin + text.drop * SCALE), letter, 255, font, anchor="ls")
    strip = strip.rotate(-text.angle, Image.Resampling.BICUBIC, expand=True)
    middle = at[0] + {"start": width / 2, "middle": 0, "end": -width / 2}[text.anchor]
    canvas.paste(text.pen.fill, (round(middle - strip.width / 2), round(at[1] - strip.height / 2)), strip)
