"""A site as its users reach it, over one connection that is kept alive."""

import json
import random
import re
import time
from http.client import HTTPConnection
from itertools import cycle
from urllib.parse import quote

from pydantic import BaseModel

from benchmarks.processes import Worker

# Whole names, beginnings, slips and spots.
TYPED = ("Mantua", "ma", "Wien", "Vienan", "W of Venice", "Konigs", "Constantinopel")


class Keys(BaseModel):
    campaign: int
    month: str
    entries: int
    campaigns: int
    token: str
    game_master: str
    players: dict[str, str]


class BadAnswer(Exception):
    pass


class Client:
    """Each request answers the seconds from its first byte out to its last byte back."""

    def __init__(self, inside: Worker, server: Worker) -> None:
        self.keys = Keys.model_validate_json(inside.greeting)
        port = int(re.findall(r"http://127\.0\.0\.1:(\d+)", server.greeting)[0])
        self.site = f"http://127.0.0.1:{port}"
        self._connection = HTTPConnection("127.0.0.1", port, timeout=60)
        self._api = f"/api/v1/campaigns/{self.keys.campaign}"
        self._chance = random.Random(1)
        self._typed = cycle(TYPED)
        self.body = b""

    def floor(self) -> float:
        return self.request(f"/api/floor/{self.keys.campaign}/")

    def state(self, month: str = "") -> float:
        return self.request(f"{self._api}/state/{month and f'?month={month}'}")

    def console(self) -> float:
        return self.request(f"/campaigns/{self.keys.campaign}/", cookie=self.keys.game_master)

    def player_page(self, power: str = "france") -> float:
        return self.request(f"/campaigns/{self.keys.campaign}/powers/{power}/", cookie=self.keys.players[power])

    def map(self, month: str = "") -> float:
        return self.request(f"{self._api}/map.svg{month and f'?month={month}'}", gzip=True)

    def slider_step(self, month: str = "") -> float:
        path = f"/campaigns/{self.keys.campaign}/map/step/?month={month}"
        return self.request(path, cookie=self.keys.game_master, gzip=True)

    def places(self) -> float:
        return self.request(f"{self._api}/places/?q={quote(next(self._typed))}")

    def command(self) -> float:
        """It moves a marker and a score at random, so that no page is ever the same as an earlier one."""
        power, status = self._chance.choice(sorted(self.keys.players)), self._chance.choice((-2, -1, 1, 2))
        command = {"type": "adjust", "power": power, "status": status, "vp": 1, "reason": "To be measured"}
        return self.request(f"{self._api}/commands/", command)

    def whole_calendar(self) -> float:
        """One command that runs a new campaign through all its months."""
        self.request("/api/v1/campaigns/", {"name": "Untouched", "variant": "1796", "house_rules": ["nebo"]})
        api = f"/api/v1/campaigns/{json.loads(self.body)['id']}"
        seconds = self.request(f"{api}/commands/", {"type": "advance", "to": "end"})
        self.request(f"{api}/state/")
        assert json.loads(self.body)["finished"]
        return seconds

    def export(self, power: str = "") -> float:
        """The game master's, or that power's player's."""
        cookie = self.keys.players[power] if power else self.keys.game_master
        return self.request(f"/campaigns/{self.keys.campaign}/export/?download", cookie=cookie)

    def import_the_export(self) -> float:
        return self.request("/api/v1/campaigns/import/", self.body)

    def request(
        self,
        path: str,
        document: object = None,
        cookie: str = "",
        *,
        gzip: bool = False,
        content_type: str = "application/json",
    ) -> float:
        headers = {"Cookie": cookie} if cookie else {"Authorization": f"Token {self.keys.token}"}
        body = document if isinstance(document, bytes) else json.dumps(document).encode() if document else None
        if gzip:
            headers["Accept-Encoding"] = "gzip"
        if body:
            headers["Content-Type"] = content_type
        began = time.perf_counter()
        self._connection.request("POST" if body else "GET", path, body, headers)
        answer = self._connection.getresponse()
        self.body = answer.read()
        seconds = time.perf_counter() - began
        if answer.status != (201 if body else 200):
            raise BadAnswer(f"{path} answered {answer.status}: {self.body[:300]!r}")
        return seconds

    def close(self) -> None:
        self._connection.close()
