"""Placing what has arrived: take it from the tray, drop it on a place, and say what it joins there."""

from dataclasses import dataclass
from functools import cached_property

from eia_campaign.engine.commands import Command, parse_command
from eia_campaign.engine.refusals import Impossible, Refusal
from eia_campaign.rules.base.forces.commands import GARRISON
from eia_campaign.rules.base.forces.transfers import as_much_as_fits
from eia_campaign.rules.empires.records.armies import Piece, held_by, sheet_of
from eia_campaign.web.actions.pages.transferring import NEW_PIECES, destinations
from eia_campaign.web.board.hands.gestures import Gesture
from eia_campaign.web.board.hands.hand import Hand


@dataclass(frozen=True)
class Offer:
    key: str
    piece: Piece
    place: str
    choices: dict[str, str]
    """The words for each piece that they could join, and each kind that they could form."""
    typed: str = ""


class Arrivals:
    def __init__(self, hand: Hand) -> None:
        self.hand = hand
        self.position = hand.position
        self.offered: Offer | None = None

    @cached_property
    def waiting(self) -> dict[str, Piece]:
        sheet = sheet_of(self.position.state, self.hand.power)
        return {key: piece for key, piece in sheet.items() if piece.kind == "reinforcements"}

    def offer(self, key: str, place: str, typed: str = "") -> None:
        position = self.position
        there = (each for each in destinations(position, key) if position.places.same_area(each.piece.place, place))
        choices = {each.key: f"Join {each.piece.name}" for each in there if each.piece.kind != "garrison"}
        if self._fitting(key, "garrison", place):
            choices[GARRISON] = "Join the garrison"
        choices |= {kind: words for kind, words in NEW_PIECES.items() if self._fitting(key, kind, place)}
        if not choices:
            raise Impossible(f"Nothing at {place} has room for those.")
        self.offered = Offer(key, self.waiting[key], place, choices, typed)

    def _fitting(self, key: str, kind: str, place: str) -> dict[str, int]:
        giver = self.waiting[key]
        taker = giver.model_copy(update={"kind": kind, "place": place, "factors": {}})
        if giver.factors.keys().isdisjoint(held_by(taker.kind, self.position.rulebook)):
            return {}
        return as_much_as_fits(self.position, giver, taker)

    def place(self, gesture: Gesture) -> None:
        key = gesture.text("piece")
        if key not in self.waiting:
            raise Impossible("Those have been placed already.")
        try:
            self.hand.page.member.run(self._command(key, gesture))
        except Refusal:
            self.offer(key, gesture.text("place"), gesture.text("factors"))
            raise
        self.hand.said = f"They are placed at {gesture.text('place')}."

    def _command(self, key: str, gesture: Gesture) -> Command:
        into = gesture.text("into")
        place = gesture.text("place")
        fields: dict[str, object] = {"power": self.hand.power, "from": key, "factors": gesture.text("factors") or {}}
        if into in NEW_PIECES:
            fields["factors"] = fields["factors"] or self._fitting(key, into, place)
            return parse_command({"type": "forces.raise", "what": into, "place": place, **fields})
        return parse_command(
            {"type": "forces.transfer", "to": into, "place": place if into == GARRISON else None, **fields}
        )
