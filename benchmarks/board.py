"""A board of 250 counters: its data against the floor, and its page in a slowed browser."""

import json
import random
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import cycle
from math import dist
from statistics import median

from pydantic import BaseModel

from benchmarks import browser
from benchmarks.client import Client
from benchmarks.measures import FLOOR, WARMING
from benchmarks.orders import SetUp
from benchmarks.tables import Row, within

COUNTERS = 250
MARCHES = 4  # by each power, so that the board has arrows
REASON = "To be measured"
VISITS = 5  # of each kind, in the browser


class Town(BaseModel):
    id: str
    name: str
    kind: str
    lon: float
    lat: float


class Counter(BaseModel):
    piece: str
    power: str
    kind: str
    at: str | None
    place: str


class FullBoard(SetUp):
    """The seven set-ups, with more corps and garrisons up to 250 counters. Every power has marched this month."""

    def __init__(self, client: Client) -> None:
        super().__init__(client, turns=False)
        client.request(f"/api/v1/campaigns/{client.keys.campaign}/")
        for power, user in json.loads(client.body)["seats"].items():
            self.give({"type": "seat.assign", "power": power, "user": user})
        client.request(f"{self.api}/places/")
        places = map(Town.model_validate, json.loads(client.body)["results"])
        self.places = {place.id: place for place in places}
        self._fill()
        self.give({"type": "advance", "to": "1796-08"})
        self.start = self._march()

    def counters(self) -> list[Counter]:
        self.client.request(f"{self.api}/board/")
        return list(map(Counter.model_validate, json.loads(self.client.body)["results"]))

    def corps_of(self, power: str) -> list[Counter]:
        return [each for each in self.counters() if (each.power, each.kind) == (power, "corps")]

    def towns_near(self, place: str | None) -> list[str]:
        """Lists the names of the towns, the nearest first."""
        middle = self.places.get((place or "").removesuffix("-area"), self.places["vienna"])
        towns = [town for town in self.places.values() if town.kind == "town"]
        towns.sort(key=lambda town: dist((town.lon, town.lat), (middle.lon, middle.lat)))
        return [town.name for town in towns]

    def _fill(self) -> None:
        """Puts each new counter at an empty town near its power's corps, since many piles are harder than a few."""
        counters = self.counters()
        taken = {each.place.removesuffix(" area") for each in counters}
        chance = random.Random(1)
        corps = cycle(each for each in counters if each.kind == "corps")
        for _ in range(COUNTERS - len(counters)):
            beside = next(corps)
            town = next(town for town in self.towns_near(beside.at) if town not in taken)
            taken.add(town)
            piece = {"power": beside.power, "place": town, "what": chance.choice(("corps", "garrison"))}
            self.give({"type": "piece.set", **piece, "factors": "3i", "reason": REASON, "override": REASON})

    def _march(self) -> int:
        for power in self.client.keys.players:
            rows = [
                {"piece": each.piece, "to": self.towns_near(each.at)[3], "feeding": "none", "besieges": False}
                for each in self.corps_of(power)[:MARCHES]
            ]
            seq = self.give({"type": "orders.send", "power": power, "rows": rows, "override": REASON})
        return seq

    def stir(self) -> Iterator[None]:
        """At each step, moves one French corps to another town, so that no board is the same as an earlier one."""
        corps = self.corps_of("france")[-1]
        for town in cycle(self.towns_near("bourges")[:100]):
            self.give(
                {"type": "forces.move", "power": "france", "pieces": [corps.piece], "to": town, "override": REASON}
            )
            yield
            self.give({"type": "rewind", "to_seq": self.start, "reason": REASON})


def measure(client: Client, rounds: int) -> list[Row]:
    board = FullBoard(client)
    name = f"A board of {len(board.counters())} counters"
    stirring = board.stir()
    rows = _served(client, board.id, name, lambda: next(stirring), rounds)
    address = f"{client.site}/campaigns/{board.id}/board/"
    return [*rows, *browser.measure(address, client.keys.players["france"], min(rounds, VISITS))]


def measure_simulated(client: Client, site: str, rounds: int) -> list[Row]:
    """The simulated campaign's own board, which shows whether a long log slows it."""
    client.request(f"/api/v1/campaigns/{client.keys.campaign}/board/")
    name = f"{site}'s board of {len(json.loads(client.body)['results'])} counters"
    return _served(client, client.keys.campaign, name, client.command, rounds)


def _served(client: Client, campaign: int, name: str, change: Callable[[], object], rounds: int) -> list[Row]:
    """Times each read straight after a change."""
    france = client.keys.players["france"]
    reads: dict[str, Callable[[], float]] = {
        FLOOR: lambda: client.request(f"/api/floor/{campaign}/"),
        "through the API": lambda: client.request(f"/api/v1/campaigns/{campaign}/board/"),
        "for the page": lambda: client.request(f"/campaigns/{campaign}/board/scene/", cookie=france, gzip=True),
    }
    times: dict[str, list[float]] = defaultdict(list)
    for number in range(WARMING + rounds):
        if number == WARMING:
            times.clear()
        for how, read in reads.items():
            change()
            times[how].append(read())
    floor = median(times.pop(FLOOR))
    return [within(f"{name}, {how}, against the floor", median(each), floor, 5) for how, each in times.items()]
