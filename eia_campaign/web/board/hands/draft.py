"""Edits a turn's draft as a hand on the board would. It writes the very boxes that the turn's page shows."""

from eia_campaign.engine.refusals import Impossible
from eia_campaign.rules.base.orders.rows import MOST_DEPOTS, MOST_STOPS
from eia_campaign.web.turn.boxes import Typed
from eia_campaign.web.turn.desk import TurnDesk
from eia_campaign.web.turn.form import DEPOTS, RIDES
from eia_campaign.web.turn.rows import PREFIX

LIFTED = f"{DEPOTS}-lift"


class BoardDraft:
    def __init__(self, desk: TurnDesk, typed: Typed) -> None:
        self.desk = desk
        self.places = desk.places
        self.typed = dict(typed)

    def get(self, name: str) -> str:
        return next(iter(self.typed.get(name, ())), "")

    def put(self, name: str, *values: str) -> None:
        self.typed[name] = [value for value in values if value]

    def path_of(self, key: str) -> list[str]:
        """Lists where a piece starts, its stops, and where it ends."""
        row = PREFIX.format(key)
        stops = [self.get(f"{row}-via-{at}") for at in range(MOST_STOPS)]
        return [self.desk.sheet[key].place, *filter(None, [*stops, self.get(f"{row}-to")])]

    def march(self, key: str, to: str) -> None:
        """Takes a piece on from where its march has brought it. Going back to a stop takes back the rest."""
        path = self.path_of(key)
        passed = [at for at, stop in enumerate(path) if self.places.same_area(stop, to)]
        if passed:
            self._follow(key, path[: passed[0] + 1])
        elif len(path) > MOST_STOPS + 1:
            raise Impossible(f"A march has at most {MOST_STOPS} stops on its way.")
        else:
            self._follow(key, [*path, to])

    def _follow(self, key: str, path: list[str]) -> None:
        row = PREFIX.format(key)
        stops = dict(enumerate(path[1:-1]))
        self.put(f"{row}-to", *path[1:][-1:])
        self.put(f"{row}-stance")  # it was chosen for another place
        for at in range(MOST_STOPS):
            self.put(f"{row}-via-{at}", stops.get(at, ""))
            exchanges_at = self.get(f"{row}-at-{at}") or path[0]
            if not any(self.places.same_area(stop, exchanges_at) for stop in path):
                self._exchange(key, at)
        if self.get(f"{row}-food").startswith(("area:", "forage:")):
            self.put(f"{row}-food")

    def take_back(self, key: str) -> None:
        row = f"{PREFIX.format(key)}-"
        self.typed = {name: values for name, values in self.typed.items() if not name.startswith(row)}

    def leaders_of(self, key: str) -> list[str]:
        return self.typed.get(f"{PREFIX.format(key)}-leaders", [])

    def release(self, leader: str) -> None:
        """Takes a leader out of every order."""
        self.put(f"{RIDES}-{leader}")
        for key in self.desk.movers:
            self.put(f"{PREFIX.format(key)}-leaders", *(each for each in self.leaders_of(key) if each != leader))

    def join(self, leader: str, key: str) -> None:
        self.release(leader)
        self.put(f"{PREFIX.format(key)}-leaders", *self.leaders_of(key), leader)

    def ride(self, leader: str, to: str) -> None:
        self.release(leader)
        if not self.places.same_area(self.desk.post_of(leader), to):
            self.put(f"{RIDES}-{leader}", to)

    def garrison(self, key: str, at: str, *, leaves: str = "", picks_up: str = "") -> None:
        """Says what a corps does about the garrison at one of its stops, in place of what was said before."""
        row = PREFIX.format(key)
        path = self.path_of(key)
        exchanges = {}
        for slot in range(MOST_STOPS):
            said = (self.get(f"{row}-leaves-{slot}"), self.get(f"{row}-picks_up-{slot}"))
            if any(said):
                exchanges[self.places.area_of(self.get(f"{row}-at-{slot}") or path[0])] = said
            self._exchange(key, slot)
        exchanges[self.places.area_of(at)] = (leaves, picks_up)
        # The rules take them in the order of the march.
        stops = [stop for stop in path if any(exchanges.get(self.places.area_of(stop), ()))]
        for slot, stop in enumerate(stops):
            self._exchange(key, slot, stop, *exchanges[self.places.area_of(stop)])

    def _exchange(self, key: str, slot: int, at: str = "", leaves: str = "", picks_up: str = "") -> None:
        row = PREFIX.format(key)
        self.put(f"{row}-at-{slot}", at)
        self.put(f"{row}-leaves-{slot}", leaves)
        self.put(f"{row}-picks_up-{slot}", picks_up)

    @property
    def depots_placed(self) -> list[str]:
        return list(filter(None, (self.get(f"{DEPOTS}-place-{at}") for at in range(MOST_DEPOTS))))

    def place_depots(self, places: list[str]) -> None:
        if len(places) > MOST_DEPOTS:
            raise Impossible(f"An order places at most {MOST_DEPOTS} depots.")
        numbered = dict(enumerate(places))
        for at in range(MOST_DEPOTS):
            self.put(f"{DEPOTS}-place-{at}", numbered.get(at, ""))

    def depots_standing(self, place: str) -> list[str]:
        """Lists the depots at a place that the draft does not lift."""
        there = (key for key, at in self.desk.depots.items() if self.places.same_area(at, place))
        return [key for key in there if key not in self.typed.get(LIFTED, ())]

    def lift_depot(self, place: str) -> None:
        """Takes back a depot that the draft places there, or else lifts one that stands."""
        placed = self.depots_placed
        if planned := [each for each in placed if self.places.same_area(each, place)]:
            placed.remove(planned[0])
            self.place_depots(placed)
        else:
            self.put(LIFTED, *self.typed.get(LIFTED, ()), *self.depots_standing(place)[:1])

    def keep_depot(self, place: str) -> None:
        lifted = self.typed.get(LIFTED, ())
        self.put(LIFTED, *(key for key in lifted if not self.places.same_area(self.desk.depots.get(key, ""), place)))
