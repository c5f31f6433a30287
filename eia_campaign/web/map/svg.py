"""The map as SVG: a file that stands alone, and the layers of a page, which borrows its shapes from a cached file."""

import hashlib
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from django.urls import reverse
from django.utils.safestring import SafeString

from eia_campaign.rules.empires.places.gazetteer import Gazetteer
from eia_campaign.web.map import legend, lettering
from eia_campaign.web.map.drawing import Group, Item, as_text, path_data
from eia_campaign.web.map.picture import Picture
from eia_campaign.web.map.plate import frame, in_order, outlines, plate_of, sea, waters
from eia_campaign.web.map.shapes import HEIGHT, WIDTH

NAMESPACE = 'xmlns="http://www.w3.org/2000/svg"'
LETTERING = (
    'text-anchor="middle" stroke-linejoin="round" stroke-linecap="round" '
    "font-family=\"'Iowan Old Style', 'Palatino Linotype', Palatino, Georgia, 'Liberation Serif', serif\""
)
SETTING = f'viewBox="0 0 {WIDTH} {HEIGHT}" {LETTERING}'
# Drawn as large as a poster, a file shows the towns.
TIERS = "<style>@media (min-width: 3200px) { .far { display: none } .near { display: inline } }</style>"
GZIP = 31  # zlib's number for that wrapping


@cache
def _definitions() -> str:
    paths = [f'<path id="{id}" d="{path_data(lines, closed=closed)}"/>' for id, (lines, closed) in outlines().items()]
    return "".join(paths)


@cache
def shapes_file() -> bytes:
    return f"<svg {NAMESPACE}><defs>{_definitions()}</defs></svg>".encode()


@cache
def shapes_version() -> str:
    """Names the shapes by their content, so that a browser can keep them for ever."""
    return hashlib.sha256(shapes_file()).hexdigest()[:8]


@lru_cache(maxsize=8)
def _head(gazetteer: Gazetteer) -> bytes:
    """Writes the part of a file that is the same in every month, which is most of it."""
    names = lettering.names(gazetteer, "far").svg + lettering.names(gazetteer, "near").svg
    definitions = f'<defs>{_definitions()}<g id="names">{names}</g></defs>'
    return f'<svg {NAMESPACE} {SETTING} role="img">{TIERS}{definitions}'.encode()


@lru_cache(maxsize=16)
def _tail(picture: Picture) -> bytes:
    plate = plate_of(picture)
    title = as_text(f"{picture.title}: Europe in {picture.caption}")
    patterns = "".join(pattern.svg for pattern in plate.patterns)
    under = [sea(), plate.unused, *plate.regions.values(), waters(), plate.borders]
    over: list[Item] = [plate.marks, legend.key(picture), frame()]
    parts = [
        f"<title>{title}</title><defs>{patterns}</defs>",
        *(layer.svg for layer in under),
        '<use href="#names"/>',
        *(layer.svg for layer in over),
        "</svg>\n",
    ]
    return "".join(parts).encode()


def as_file(picture: Picture) -> bytes:
    return _head(picture.gazetteer) + _tail(picture)


@lru_cache(maxsize=8)
def _head_compressed(gazetteer: Gazetteer) -> tuple[bytes, "zlib._Compress"]:
    compressor = zlib.compressobj(wbits=GZIP)
    return compressor.compress(_head(gazetteer)) + compressor.flush(zlib.Z_SYNC_FLUSH), compressor


def as_gzipped_file(picture: Picture) -> bytes:
    """Compresses only the month's part. Compressing the shapes again would take longer than all the rest."""
    head, compressor = _head_compressed(picture.gazetteer)
    compressor = compressor.copy()
    return head + compressor.compress(_tail(picture)) + compressor.flush()


def as_element(picture: Picture) -> SafeString:
    """Writes the whole map for a document that can fetch nothing."""
    plate = plate_of(picture)
    layers = [*in_order(plate, [lettering.names(picture.gazetteer, "far")]), legend.key(picture)]
    definitions = _definitions() + "".join(pattern.svg for pattern in plate.patterns)
    label = as_text(f"Europe in {picture.caption}")
    drawn = "".join(layer.svg for layer in layers)
    return SafeString(f'<svg {SETTING} role="img" aria-label="{label}"><defs>{definitions}</defs>{drawn}</svg>')


@dataclass(frozen=True)
class Layers:
    """The markup of a map on a page. A step of the slider replaces the last three."""

    setting: SafeString
    sea: SafeString
    waters: SafeString
    names: SafeString
    regions: SafeString
    borders: SafeString
    marks: SafeString


def layers_of(picture: Picture, link_to: Callable[[str], str] | None = None) -> Layers:
    shapes = reverse("map:shapes", args=[shapes_version()])

    def borrowing(markup: str) -> SafeString:
        return SafeString(markup.replace('<use href="#', f'<use href="{shapes}#'))

    def linked(key: str, region: Group) -> str:
        # The list under the map has the same links, in an order that suits a keyboard.
        return f'<a href="{as_text(link_to(key))}" tabindex="-1">{region.svg}</a>' if link_to else region.svg

    plate = plate_of(picture)
    patterns = "".join(pattern.svg for pattern in plate.patterns)
    regions = "".join([linked(key, region) for key, region in plate.regions.items()])
    return Layers(
        setting=SafeString(SETTING),
        sea=borrowing(sea().svg),
        waters=borrowing(waters().svg),
        names=SafeString(lettering.names(picture.gazetteer, "far").svg),
        regions=borrowing(f"<defs>{patterns}</defs>{plate.unused.svg}{regions}"),
        borders=borrowing(plate.borders.svg),
        marks=SafeString(plate.marks.svg),
    )


def near_names(picture: Picture) -> SafeString:
    return SafeString(lettering.names(picture.gazetteer, "near").svg)


def swatch(items: Sequence[Item]) -> SafeString:
    """Draws one sign of a page's legend. Its pattern is defined by the map beside it."""
    setting = 'class="swatch" viewBox="-42 -42 84 84" text-anchor="middle" stroke-linecap="round" aria-hidden="true"'
    return SafeString(f"<svg {setting}>{Group(items).svg}</svg>")
