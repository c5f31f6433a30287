"""What the board's script sends when someone drops counters, or presses a button beside the board."""

from typing import TypeVar

from django.http import QueryDict
from pydantic import ValidationError

from eia_campaign.engine.commands import Request
from eia_campaign.engine.refusals import Impossible, Malformed
from eia_campaign.rules.empires.places.place import Place
from eia_campaign.rules.empires.position import Position
from eia_campaign.web.board.dropping import place_at
from eia_campaign.web.board.ground import Ground

R = TypeVar("R", bound=Request)

MOST_HELD = 100
FARTHEST = 100_000  # far off any ground


class Gesture:
    """It names a place by `to`, or by the point `x`, `y` of the ground."""

    def __init__(self, sent: QueryDict, position: Position, ground: Ground) -> None:
        self.sent = sent
        self.position = position
        self.ground = ground
        self.name = self.text("gesture")
        self.held = list(dict.fromkeys(sent.getlist("held")))
        if len(self.held) > MOST_HELD:
            raise Malformed(f"At most {MOST_HELD} counters move at once.")

    def text(self, name: str) -> str:
        return str(self.sent.get(name, "")).strip()

    def undoing(self, shape: type[R]) -> R:
        """Reads what an earlier answer gave the script for undoing its gesture."""
        try:
            return shape.model_validate_json(self.text("undo"))
        except ValidationError:
            raise Impossible("That can no longer be undone.") from None

    def place(self, *, afloat: bool = False) -> Place:
        """Answers where the counters were dropped."""
        if self.text("to"):
            place = self.position.places.find(self.text("to")[:100])
        else:
            place = place_at(self.position, self.ground.on_our_map(self._point()), afloat=afloat)
        if not place:
            raise Impossible("They cannot stand there. Choose a town, or a spot on land.")
        return place

    def _point(self) -> tuple[float, float]:
        try:
            x = float(self.text("x"))
            y = float(self.text("y"))
        except ValueError:
            raise Malformed("Say where they go.") from None
        if not (abs(x) < FARTHEST and abs(y) < FARTHEST):
            raise Malformed("That is off the board.")
        return x, y
