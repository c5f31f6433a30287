"""The set-up on the board. A move is made at once, and finishing the set-up checks them all."""

from collections.abc import Callable, Mapping
from functools import cached_property

from django.db import transaction
from pydantic import Field

from eia_campaign.engine.commands import Request
from eia_campaign.engine.values import Name
from eia_campaign.rules.base.forces.sheets import Move
from eia_campaign.rules.base.setup.check import faults
from eia_campaign.rules.empires.due import Due
from eia_campaign.rules.empires.records.armies import POSTS, Piece, sheet_of
from eia_campaign.web.board.ground import Ground
from eia_campaign.web.board.hands.arrivals import Arrivals
from eia_campaign.web.board.hands.gestures import MOST_HELD, Gesture
from eia_campaign.web.board.hands.hand import Hand
from eia_campaign.web.shared.page import Page


class Stood(Request):
    """Where each piece or leader stood before a move."""

    places: dict[Name, Name] = Field(max_length=MOST_HELD)


class SettingUp(Hand):
    template = "board/hands/setting_up.html"
    way = "set-up"

    def __init__(self, page: Page, ground: Ground, given: Mapping[str, object]) -> None:
        super().__init__(page, ground, given)
        self.power = str(given["power"])
        self.arrivals = Arrivals(self)

    @cached_property
    def sheet(self) -> dict[str, Piece]:
        return sheet_of(self.position.state, self.power)

    @cached_property
    def posts(self) -> dict[str, str]:
        return {key: post.place for key, post in self.position.state.rows(POSTS).items() if post.power == self.power}

    @property
    def movable(self) -> list[str]:
        return [*self.sheet, *self.posts] if self.sheet else []

    @property
    def leaders_off_the_map(self) -> dict[str, str]:
        return {key: self.position.name(key) for key, place in self.posts.items() if not self.places.find(place)}

    @property
    def due(self) -> list[Due]:
        return [item for item in self.page.board.due_from(self.power) if item.kind == "setup"]

    @property
    def faults(self) -> list[str]:
        return list(faults(self.position, self.power)) if self.sheet else []

    @property
    def gestures(self) -> Mapping[str, Callable[[Gesture], None]]:
        return {"move": self._move, "undo": self._undo, "place": self.arrivals.place}

    def _move(self, gesture: Gesture) -> None:
        held = self.held(gesture)
        to = self.places.written(self.drop(gesture))
        if held[0] in self.arrivals.waiting:
            self.arrivals.offer(held[0], to)
            return
        self._put(held, to)
        self.undo = Stood(places={key: self.posts.get(key) or self.sheet[key].place for key in held}).model_dump_json()
        self.said = f"Moved to {to}."

    def _put(self, keys: list[str], to: str) -> None:
        pieces = [key for key in keys if key not in self.posts]
        leaders = [key for key in keys if key in self.posts]
        self.page.member.run(Move(power=self.power, pieces=pieces, leaders=leaders, to=to))

    @transaction.atomic
    def _undo(self, gesture: Gesture) -> None:
        stood = gesture.undoing(Stood).places
        for place in dict.fromkeys(stood.values()):
            self._put([key for key in stood if stood[key] == place], place)
        self.said = "That is undone."
