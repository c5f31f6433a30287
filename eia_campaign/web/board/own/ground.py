"""The pinned picture, as a ground for the counters."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from eia_campaign.engine.refusals import Impossible
from eia_campaign.ledger.models import Campaign, OwnBoard
from eia_campaign.rules.empires.places.place import Place
from eia_campaign.web.board.ground import Point
from eia_campaign.web.board.own.fit import Fit
from eia_campaign.web.board.own.pins import Pin, fit_of, pins_of
from eia_campaign.web.board.own.pyramid import tiles_of
from eia_campaign.web.map.projection import project


class Fitted(NamedTuple):
    fit: Fit
    pixel_at: Callable[[float, float], complex]
    """Takes a longitude and a latitude, and remembers its answers."""


@lru_cache(maxsize=16)
def _fitted(pins: tuple[Pin, ...], width: int, height: int) -> Fitted:
    fit = fit_of(pins, width, height)

    @lru_cache(maxsize=2048)
    def pixel_at(lon: float, lat: float) -> complex:
        return fit.carry(complex(*project(lon, lat)))

    return Fitted(fit, pixel_at)


class OwnGround:
    """It refuses a board whose pins make no fit."""

    def __init__(self, board: OwnBoard) -> None:
        self.board = board
        self._fit, self._pixel_at = _fitted(pins_of(board), board.width, board.height)
        self.tiles = tiles_of(board, math.sqrt(self._fit.affine.area))
        self.size = (self.tiles["width"], self.tiles["height"])
        self._unit = board.width / self.tiles["width"]

    def shows(self, place: Place) -> bool:
        return complex(*self.pixel_of(place)) == self._pixel_at(place.lon, place.lat)

    def pixel_of(self, place: Place) -> Point:
        """A place beyond the picture stands on its edge, so that its counters can still be reached."""
        pixel = self._pixel_at(place.lon, place.lat)
        return min(max(pixel.real, 0), self.board.width), min(max(pixel.imag, 0), self.board.height)

    def point_of(self, place: Place) -> Point:
        x, y = self.pixel_of(place)
        return x / self._unit, y / self._unit

    def on_our_map(self, point: Point) -> Point:
        found = self._fit.carry_back(complex(*point) * self._unit)
        return found.real, found.imag


def board_of(campaign: Campaign) -> OwnBoard | None:
    return campaign.own_boards.filter(in_use=True).first()


def own_ground(campaign: Campaign) -> OwnGround | None:
    """Answers None until the campaign has a picture with enough pins. It is for members' eyes only."""
    board = board_of(campaign)
    try:
        return OwnGround(board) if board else None
    except Impossible:
        return None
