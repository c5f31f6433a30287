"""A power's turn on the board. Each gesture changes the draft that the turn's page shows, and writes no entry."""

from collections.abc import Callable, Mapping
from functools import cached_property

from django.db import transaction

from eia_campaign.engine.refusals import Impossible
from eia_campaign.rules.base.turns.progress import IN_ORDER, LAND, NAVAL
from eia_campaign.rules.empires.due import Due
from eia_campaign.schedule.drafts import Draft
from eia_campaign.web.board.counters import Counter
from eia_campaign.web.board.ground import Ground
from eia_campaign.web.board.hands.arrivals import Arrivals
from eia_campaign.web.board.hands.draft import BoardDraft
from eia_campaign.web.board.hands.gestures import Gesture
from eia_campaign.web.board.hands.hand import Hand, Plan
from eia_campaign.web.board.hands.orders import Orders
from eia_campaign.web.shared.page import Page
from eia_campaign.web.turn.boxes import Typed
from eia_campaign.web.turn.desk import TurnDesk
from eia_campaign.web.turn.form import ORDER_FIELDS
from eia_campaign.web.turn.keeping import draft_in, draft_mark, keep, prepared_for, starting_data
from eia_campaign.web.turn.rows import PREFIX

CHOICES = ("food", "stance", "carries")  # the boxes of a row that the panel can change


class Earlier(Draft):
    """A draft's orders before a gesture, and the mark of what they became."""

    became: str


def _orders_in(typed: Typed) -> Typed:
    return {name: values for name, values in typed.items() if name.startswith(ORDER_FIELDS) and any(values)}


class Marching(Hand):
    template = "board/hands/marching.html"
    way = "march"
    phases = IN_ORDER

    def __init__(self, page: Page, ground: Ground, given: Mapping[str, object]) -> None:
        super().__init__(page, ground, given)
        self.desk = TurnDesk(page, given)
        self.power = self.desk.power
        self.arrivals = Arrivals(self)
        self._read_the_draft()

    def _read_the_draft(self) -> None:
        self.prepared = prepared_for(self.desk)
        self.draft = BoardDraft(self.desk, draft_in(starting_data(self.desk, self.prepared)))

    @property
    def draft_mark(self) -> str:
        return draft_mark(self.prepared.fields)

    @property
    def open_phase(self) -> str:
        """Names the phase in which this power is up, if the panel shows another."""
        progress = self.desk.progress
        is_up = progress and progress.phase in IN_ORDER and self.power in progress.awaited
        return progress.phase if progress and is_up and not self.desk.is_up else ""

    @cached_property
    def may_order(self) -> bool:
        return self.desk.may_move or self.desk.may_leave

    @property
    def movable(self) -> list[str]:
        desk = self.desk
        movers = [key for key in desk.movers if key not in desk.held_back]
        leaders = filter(self._is_free, desk.leaders)
        return [*movers, *leaders, *self.arrivals.waiting] if self.may_order else []

    def _is_free(self, leader: str) -> bool:
        """A leader stays with troops that have had their orders, and in the naval phase he goes only with a fleet."""
        desk = self.desk
        beside = desk.movers_at(desk.post_of(leader))
        if beside:
            return any(key not in desk.held_back for key in beside)
        return desk.phase != NAVAL

    @property
    def gestures(self) -> Mapping[str, Callable[[Gesture], None]]:
        if not self.may_order:
            return {}
        return {
            "move": self._move,
            "choose": self._choose,
            "feed_the_rest": self._feed_the_rest,
            "leave_garrison": self._leave_garrison,
            "pick_up_garrison": self._pick_up_garrison,
            "place_depot": self._place_depot,
            "lift_depot": lambda gesture: self.draft.lift_depot(gesture.text("place")),
            "keep_depot": lambda gesture: self.draft.keep_depot(gesture.text("place")),
            "take_back": self._take_back,
            "undo": self._undo,
            "place": self.arrivals.place,
        }

    @transaction.atomic
    def act(self, gesture: Gesture) -> None:
        self.page.member.under_lock()  # so that two quick gestures each start from the other's result
        self._read_the_draft()
        before = _orders_in(self.draft.typed)
        try:
            super().act(gesture)
            if _orders_in(self.draft.typed) != before:
                self._save(gesture, before)
        finally:
            self._read_the_draft()

    def _save(self, gesture: Gesture, before: Typed) -> None:
        after = _orders_in(self.draft.typed)
        others = {name: values for name, values in self.draft.typed.items() if not name.startswith(ORDER_FIELDS)}
        if keep(self.desk, others | after | {"month": [str(self.position.month)]}) != "saved":
            raise Impossible("This turn has moved on, so that was not kept.")
        if gesture.name != "undo":
            self.undo = Earlier(fields=before, became=draft_mark(after)).model_dump_json()

    def _undo(self, gesture: Gesture) -> None:
        earlier = gesture.undoing(Earlier)
        now = _orders_in(self.draft.typed)
        if earlier.became != draft_mark(now):
            raise Impossible("The draft has been changed somewhere else since, so that cannot be undone here.")
        self.draft.typed |= {name: [] for name in now} | _orders_in(earlier.fields)
        self.said = "That is undone."

    def _move(self, gesture: Gesture) -> None:
        held = self.held(gesture)
        to = self.places.written(self.drop(gesture))
        if held[0] in self.arrivals.waiting:
            self.arrivals.offer(held[0], to)
            return
        desk = self.desk
        draft = self.draft
        pieces = [key for key in held if key in desk.movers]
        for key in pieces:
            for leader in draft.leaders_of(key):
                if leader not in held:  # he is left where the march has brought him
                    draft.ride(leader, draft.path_of(key)[-1])
        for leader in (key for key in held if key in desk.leaders):
            beside = [key for key in pieces if leader in desk.leaders_with(desk.sheet[key])]
            if beside:
                draft.join(leader, beside[0])
            else:
                draft.ride(leader, to)
        stays = all(self.places.same_area(draft.path_of(key)[-1], to) for key in pieces)
        for key in pieces:
            draft.march(key, to)
        self.said = f"They stand in the area of {to} already." if pieces and stays else f"Moved to {to}."

    def _piece(self, gesture: Gesture) -> str:
        key = gesture.text("piece")
        if key not in self.desk.movers:
            raise Impossible("That piece takes no order just now.")
        return key

    def _choose(self, gesture: Gesture) -> None:
        boxes = [f"{PREFIX.format(self._piece(gesture))}-{name}" for name in CHOICES]
        if (box := gesture.text("changed")) in boxes:
            self.draft.put(box, *gesture.sent.getlist(box))

    def _feed_the_rest(self, gesture: Gesture) -> None:
        for key in Orders(self.draft, None).unfed:
            self.draft.put(f"{PREFIX.format(key)}-food", gesture.text("food"))

    def _leave_garrison(self, gesture: Gesture) -> None:
        self.draft.garrison(self._piece(gesture), gesture.text("place"), leaves=gesture.text("factors") or "1")

    def _pick_up_garrison(self, gesture: Gesture) -> None:
        self.draft.garrison(self._piece(gesture), gesture.text("place"), picks_up=gesture.text("factors") or "all")

    def _place_depot(self, gesture: Gesture) -> None:
        self.draft.place_depots([*self.draft.depots_placed, self.places.written(gesture.place())])

    def _take_back(self, gesture: Gesture) -> None:
        if gesture.text("leader") in self.desk.leaders:
            self.draft.release(gesture.text("leader"))
        else:
            self.draft.take_back(self._piece(gesture))

    @cached_property
    def orders(self) -> Orders:
        return Orders(self.draft, self.at)

    @property
    def due(self) -> list[Due]:
        return self.page.board.due_in_a_turn(self.power)

    @property
    def deals_in_depots(self) -> bool:
        return bool(self.at and self.desk.sheet and self.desk.phase == LAND)

    @property
    def leaders_off_the_map(self) -> dict[str, str]:
        desk = self.desk
        return {
            key: name
            for key, name in desk.leaders.items()
            if not self.places.find(desk.post_of(key)) and self._is_free(key)
        }

    def draw(self, plan: Plan) -> None:
        if not self.may_order:
            return
        sheet = self.desk.sheet
        order = self.orders.form.order
        # Fleets come first, so that a corps which lands ends at its own goal.
        for march in sorted(order.rows, key=lambda march: sheet[march.piece].kind != "fleet"):
            piece = sheet[march.piece]
            cargo = [*march.carries, *(key for key, each in sheet.items() if each.aboard == march.piece)]
            if march.to:
                plan.move(self.power, [march.piece, *march.leaders, *cargo], [piece.place, *march.via, march.to])
            for each in march.garrisons:
                if each.leaves:
                    garrison = Counter(f"garrison/{march.piece}/{each.at}", self.power, "garrison")
                    plan.add(garrison, each.at or piece.place, holds=str(each.leaves))
        for ride in order.rides:
            plan.move(self.power, [ride.leader], [self.desk.post_of(ride.leader), ride.to])
        for number, place in enumerate(order.place_depots):
            plan.add(Counter(f"depot/{number}", self.power, "depots"), place)
