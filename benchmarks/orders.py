"""A land turn of ten corps, against the floor. Each marches, rolls for forage, and is reported."""

import json
from collections import defaultdict
from collections.abc import Mapping
from statistics import median

from benchmarks.client import Client
from benchmarks.measures import FLOOR, WARMING
from benchmarks.tables import Row, within

MARCHES = {
    "Reims": "Troyes",
    "Orleans": "Tours",
    "Bourges": "Limoges",
    "Rouen": "Amiens",
    "Rennes": "Nantes",
    "Dijon": "Lyon",
    "Toulouse": "Bordeaux",
    "Nancy": "Metz",
    "Caen": "Cherbourg",
    "Grenoble": "Marseille",
}


class SetUp:
    """A new campaign with all seven armies set up."""

    def __init__(self, client: Client, *, turns: bool) -> None:
        self.client = client
        campaign = {"name": "By post", "variant": "1796", "house_rules": ["nebo"], "turns": turns}
        client.request("/api/v1/campaigns/", campaign)
        self.id = int(json.loads(client.body)["id"])
        self.api = f"/api/v1/campaigns/{self.id}"
        self.give({"type": "setup.begin"})
        while power := self._next_to_set_up():
            self.give({"type": "setup.accept", "power": power})

    def _next_to_set_up(self) -> str:
        self.client.request(f"{self.api}/state/")
        return next((item["powers"][0] for item in json.loads(self.client.body)["due"] if item["kind"] == "setup"), "")

    def give(self, command: Mapping[str, object]) -> int:
        self.client.request(f"{self.api}/commands/", command)
        return int(json.loads(self.client.body)["seq"])


class LandTurn(SetUp):
    """It is France's land turn, and ten of its corps are ready to march."""

    def __init__(self, client: Client) -> None:
        super().__init__(client, turns=True)
        corps = {
            "type": "piece.set",
            "power": "france",
            "what": "corps",
            "factors": "9i 1c",
            "reason": "To be measured",
        }
        self.corps = {place: str(self.give(corps | {"place": place})) for place in MARCHES}
        self.give({"type": "order.pick", "power": "france", "phase": "land", "place": 1})
        for _ in range(3):
            self.start = self.give({"type": "advance"})

    def send(self, order: Mapping[str, object]) -> float:
        """Times the turn, and then takes it back for the next round."""
        command = {"type": "orders.send", "power": "france", "end_turn": True, **order}
        seconds = self.client.request(f"{self.api}/commands/", command)
        self.give({"type": "rewind", "to_seq": self.start, "reason": "To be measured again"})
        return seconds


def measure(client: Client, rounds: int) -> list[Row]:
    turn = LandTurn(client)
    rows = [{"piece": turn.corps[start], "to": end, "forage": 5} for start, end in MARCHES.items()]
    text = "\n".join(f"1 I corps at {start} => {end} (F/5)" for start, end in MARCHES.items())
    orders: dict[str, Mapping[str, object]] = {"as rows": {"rows": rows}, "typed": {"text": text}}
    times: dict[str, list[float]] = defaultdict(list)
    for number in range(WARMING + rounds):
        if number == WARMING:
            times.clear()
        for name, order in orders.items():
            times[name].append(turn.send(order))
            times[FLOOR].append(client.floor())
    floor = median(times[FLOOR])
    return [
        within(f"A turn of ten corps, {name}, against the floor", median(times[name]), floor, 10) for name in orders
    ]
