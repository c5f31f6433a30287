"""What every way of moving has: the counters that it may take, and the plan that is drawn over the board."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property

from eia_campaign.engine.refusals import Impossible
from eia_campaign.rules.base.geography.positions import Onlooker
from eia_campaign.rules.base.setup.steps import Setup
from eia_campaign.rules.empires.due import Due
from eia_campaign.rules.empires.places.place import Place
from eia_campaign.rules.empires.records.armies import PIECES
from eia_campaign.web.board.counters import Counter
from eia_campaign.web.board.ground import Ground
from eia_campaign.web.board.hands.gestures import Gesture
from eia_campaign.web.board.scene import Drawn, counter_drawn, point_drawn, site_drawn
from eia_campaign.web.shared.page import Page


class Plan:
    """Moves that are not yet confirmed. The script shows the counters where they would end."""

    def __init__(self, page: Page, ground: Ground) -> None:
        self.position = page.position
        self.ground = ground
        self.moved: dict[str, Drawn] = {}
        self.arrows: list[Drawn] = []
        self.added: list[Drawn] = []

    def move(self, power: str, ids: Iterable[str], path: Sequence[str]) -> None:
        """Leaves out any place that the map lacks."""
        find = self.position.places.find
        end = find(path[-1])
        if not end:
            return
        self.moved |= dict.fromkeys(ids, site_drawn(self.ground, self.position, end))
        points = [point_drawn(self.ground, place) for place in map(find, path) if place]
        arrow: Drawn = {"power": power, "points": points}
        if len(points) > 1 and arrow not in self.arrows:
            self.arrows.append(arrow)

    def add(self, counter: Counter, at: str, holds: str = "") -> None:
        if place := self.position.places.find(at):
            drawn = counter_drawn(self.position, counter) | {"planned": True, "holds": holds}
            self.added.append({"site": site_drawn(self.ground, self.position, place), "counters": [drawn]})


class Hand:
    """The hand of someone who only looks. Templates know a hand as `hand`."""

    template = "board/hands/looking.html"
    way = "look"
    power = ""

    def __init__(self, page: Page, ground: Ground, given: Mapping[str, object]) -> None:
        self.page = page
        self.position = page.position
        self.places = page.position.places
        self.ground = ground
        self.at: Place | None = self.places.find(str(given.get("at", ""))[:100])
        """The place that the panel speaks of: the last one tapped, or dropped on."""
        self.said = ""
        self.undo = ""
        """What the script sends back to undo the gesture that has just been made."""

    @property
    def gestures(self) -> Mapping[str, Callable[[Gesture], None]]:
        return {}

    def act(self, gesture: Gesture) -> None:
        if gesture.name not in self.gestures:
            raise Impossible("That cannot be done just now.")
        self.gestures[gesture.name](gesture)

    @property
    def movable(self) -> list[str]:
        """Lists the ids of the counters that can be picked up."""
        return []

    @property
    def draft_mark(self) -> str:
        return ""

    @property
    def due(self) -> list[Due]:
        """Lists what the fighting asks of the viewer."""
        return [item for power in self.page.own_powers for item in self.page.board.due_in_a_turn(power)]

    @property
    def sets_up(self) -> str:
        """Names the power whose set-up the game waits for."""
        power = self.position.rule(Setup).next_power(self.position)
        return self.position.name(power) if power else ""

    def draw(self, plan: Plan) -> None:
        """Adds what is not yet confirmed."""

    def held(self, gesture: Gesture) -> list[str]:
        if not gesture.held or not set(gesture.held) <= set(self.movable):
            raise Impossible("Those counters cannot be moved just now.")
        return gesture.held

    def drop(self, gesture: Gesture) -> Place:
        pieces = (self.position.state.get(PIECES, key) for key in gesture.held)
        self.at = gesture.place(afloat=any(piece and piece.kind == "fleet" for piece in pieces))
        return self.at

    @cached_property
    def tray(self) -> dict[str, str]:
        """Names the pieces that can be picked up, though they stand nowhere on the board."""
        onlooker = Onlooker(self.position)
        tray = {}
        for key in self.movable:
            piece = self.position.state.get(PIECES, key)
            site = onlooker.site_of(piece) if piece else None
            if piece and not (site and site.id):
                tray[key] = piece.told
        return tray
