"""The game master sets pins and takes them out."""

from collections.abc import Iterable

from django.db import transaction
from pydantic import Field

from eia_campaign.accounts.access import Member
from eia_campaign.engine.commands import Request
from eia_campaign.engine.refusals import Impossible, Malformed, NotFound
from eia_campaign.engine.text import quoted
from eia_campaign.engine.values import Name
from eia_campaign.ledger.models import OwnBoard
from eia_campaign.rules.empires.places.place import Place
from eia_campaign.rules.empires.places.resolver import Places
from eia_campaign.web.board.own.keeping import locked_for_change, required_board
from eia_campaign.web.board.own.pins import FEWEST_PINS, Pin, fit_of, pins_of
from eia_campaign.web.shared.page import position_of

MOST_PINS = 1000


class Mark(Request):
    place: Name = Field(description="The id or the name of a town, a sea or a spot.")
    x: float = Field(description="In pixels from the left edge of the upright picture.")
    y: float = Field(description="In pixels from its top edge.")


@transaction.atomic
def pin(member: Member, marks: Iterable[Mark], *, afresh: bool = False) -> OwnBoard:
    """Pins places, or moves their pins. It changes nothing if the pins would then make no map of Europe."""
    board = required_board(locked_for_change(member))
    places = position_of(member).places
    pins = [] if afresh else list(pins_of(board))
    for mark in marks:
        new = _pin_for(mark, places, board)
        pins = [old for old in pins if old.place != new.place and (old.lon, old.lat) != (new.lon, new.lat)]
        pins.append(new)
    if len(pins) > MOST_PINS:
        raise Impossible(f"A picture can have at most {MOST_PINS:,} pins.")
    if len(pins) >= FEWEST_PINS:
        fit_of(pins, board.width, board.height)
    return _saved(board, pins)


@transaction.atomic
def unpin(member: Member, name: str) -> OwnBoard:
    """Takes a pin out even if the rest then make no fit, since that is how a wrong start is mended."""
    board = required_board(locked_for_change(member))
    pins = pins_of(board)
    is_an_id = any(pin.place == name for pin in pins)  # the map may since have lost its place
    id = name if is_an_id else _place_called(name, position_of(member).places).id
    kept = [pin for pin in pins if pin.place != id]
    if len(kept) == len(pins):
        raise NotFound("That place has no pin.", field="place")
    return _saved(board, kept)


def _saved(board: OwnBoard, pins: list[Pin]) -> OwnBoard:
    board.pins = pins
    board.save(update_fields=["pins"])
    return board


def _pin_for(mark: Mark, places: Places, board: OwnBoard) -> Pin:
    place = _place_called(mark.place, places)
    if not 0 <= mark.x <= board.width:
        raise Malformed(f"{place.name} would be off the picture, which is {board.width:,} pixels wide.", field="x")
    if not 0 <= mark.y <= board.height:
        raise Malformed(f"{place.name} would be off the picture, which is {board.height:,} pixels high.", field="y")
    return Pin(place.id, places.written(place), place.lon, place.lat, round(mark.x, 1), round(mark.y, 1))


def _place_called(name: str, places: Places) -> Place:
    """A spot in a town's own area stands where the town does, so the town takes its pin."""
    place = places.find(name)
    if not place:
        raise Malformed(f"The map has no one place called {quoted(name)}.", field="place")
    return places.get(place.area) or place
