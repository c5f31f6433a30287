"""The game master moves any counter. He gives a reason, and everyone is told."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property

from eia_campaign.engine.commands import parse_command
from eia_campaign.engine.refusals import Impossible, Malformed
from eia_campaign.web.board.counters import Counter, Pile, piles_of
from eia_campaign.web.board.hands.gestures import Gesture
from eia_campaign.web.board.hands.hand import Hand, Plan


@dataclass(frozen=True)
class Correction:
    """A move that waits for its reason."""

    counters: list[Counter]
    start: str
    end: str
    reason: str


class Correcting(Hand):
    template = "board/hands/correcting.html"
    way = "correct"
    pending: Correction | None = None

    @cached_property
    def standing(self) -> dict[str, tuple[Counter, Pile]]:
        return {each.id: (each, pile) for pile in piles_of(self.position).values() for each in pile.counters}

    @property
    def movable(self) -> list[str]:
        return list(self.standing)

    @property
    def gestures(self) -> Mapping[str, Callable[[Gesture], None]]:
        return {"move": self._propose, "confirm": self._confirm}

    def _propose(self, gesture: Gesture) -> None:
        held = [self.standing[id] for id in self.held(gesture)]
        if len({(counter.power, pile.key) for counter, pile in held}) > 1:
            raise Impossible("Move the counters of one power, from one place.")
        counters = [counter for counter, _ in held]
        self.at = gesture.place(afloat=any(counter.kind == "fleet" for counter in counters))
        self.pending = Correction(counters, held[0][1].name, self.places.written(self.at), gesture.text("reason"))

    def _confirm(self, gesture: Gesture) -> None:
        self._propose(gesture)
        move = self.pending
        assert move
        if not move.reason:
            raise Malformed("Give your reason. Everyone will see it.")
        fields = {
            "type": "board.move",
            "power": move.counters[0].power,
            "from": move.start,
            "to": move.end,
            "pieces": [each.id for each in move.counters if each.kind != "leader"],
            "leaders": [each.id for each in move.counters if each.kind == "leader"],
            "reason": move.reason,
        }
        self.page.member.run(parse_command(fields))
        self.pending = None
        self.said = f"Moved to {move.end}. The log has your reason."

    def draw(self, plan: Plan) -> None:
        if move := self.pending:
            plan.move(move.counters[0].power, [each.id for each in move.counters], [move.start, move.end])
