"""A pin says where a place is on the picture. Three or more say where every place is."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from eia_campaign.engine.refusals import Impossible
from eia_campaign.ledger.models import OwnBoard
from eia_campaign.web.board.own.fit import Fit, Pair, breadth
from eia_campaign.web.map.projection import project

FEWEST_PINS = 3
LEAST_BREADTH = 0.1
MOST_STRETCH = 2
NARROWEST = 200  # kilometres along the picture's longer side
WIDEST = 20_000
CHECK_THEM = "Check that each pin is on the right town."


class Pin(NamedTuple):
    place: str
    name: str
    lon: float
    lat: float
    x: float
    """In pixels from the picture's left edge."""
    y: float

    @property
    def pair(self) -> Pair:
        return Pair(complex(*project(self.lon, self.lat)), complex(self.x, self.y))


def pins_of(board: OwnBoard) -> tuple[Pin, ...]:
    return tuple(Pin(*row) for row in board.pins)


def fit_of(pins: Sequence[Pin], width: int, height: int) -> Fit:
    """Fits our map to the picture. It refuses pins that no map of Europe could have."""
    if len(pins) < FEWEST_PINS:
        raise Impossible(f"The picture needs at least {FEWEST_PINS} pins.")
    pairs = [pin.pair for pin in pins]
    if breadth([pair.source for pair in pairs]) < LEAST_BREADTH:
        raise Impossible("The pinned places lie nearly in one line. Pin a town that is well to one side of it.")
    if breadth([pair.target for pair in pairs]) < LEAST_BREADTH / MOST_STRETCH:
        raise Impossible(f"The pins lie in one line on the picture, but their places do not. {CHECK_THEM}")
    fit = Fit(pairs)
    straight = abs(fit.affine.straight)
    mirrored = abs(fit.affine.mirrored)
    if straight <= mirrored:
        raise Impossible(f"These pins would make a mirror image of Europe. {CHECK_THEM}")
    if straight + mirrored > MOST_STRETCH * (straight - mirrored):
        raise Impossible(f"These pins would stretch Europe to more than twice its length. {CHECK_THEM}")
    across = max(width, height) / math.sqrt(fit.affine.area)
    if not NARROWEST <= across <= WIDEST:
        raise Impossible(f"These pins would make the picture {across:,.0f} km across. {CHECK_THEM}")
    return fit
