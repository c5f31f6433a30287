"""A real server that is killed as it writes, and that many write to at once. KILLS=100 makes the first a long run."""

import os
import random
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from http.client import HTTPException
from itertools import count
from urllib.error import HTTPError

import pytest

from tests.services import postgres, until
from tests.site import Remote, Site


def whole_log(gm):
    entries, page = [], {"next": "?"}
    while page["next"]:
        page = gm.send(f"campaigns/1/log/?{page['next'].partition('?')[2]}")
        entries += page["results"]
    return entries[::-1]


def test_a_killed_server_keeps_every_acknowledged_command_and_half_of_none(tmp_path):
    site, dice, numbers = Site(tmp_path), random.Random(8), count()
    acknowledged, cut_off = {}, []

    def write(gm):
        """Of each three commands one spans two months, and so writes several entries and snapshots."""
        try:
            while True:
                number = next(numbers)
                if number % 3:
                    acknowledged[gm.do("roll", purpose=f"Roll {number}")["seq"]] = f"A roll: Roll {number}"
                else:
                    acknowledged[gm.do("advance", to="1796-09")["seq"]] = "September 1796 opens"
                    gm.do("rewind", to_seq=1, reason="Again")
        except HTTPError as error:
            if error.code != 422:  # a kill came between an advance and its rewind
                raise
            gm.do("rewind", to_seq=1, reason="Again")
            write(gm)

    def until_killed(gm):
        try:
            write(gm)
        except (OSError, HTTPException) as error:
            cut_off.append(error)

    token = None
    for _ in range(int(os.environ.get("KILLS", "4"))):
        with site.serve() as served:
            if not token:
                token = site.account(served, "gm").token
                Remote(served.url, token).send("campaigns/", {"name": "Tuesday", "variant": "1796"})
            writer, before = threading.Thread(target=until_killed, args=[Remote(served.url, token)]), len(acknowledged)
            writer.start()
            until(lambda before=before: len(acknowledged) > before, "a write")
            threading.Event().wait(dice.uniform(0, 0.15))
            served.process.kill()
            writer.join()

    assert not [error for error in cut_off if isinstance(error, HTTPError)]
    assert site.run("verify").returncode == 0
    with site.serve() as served:
        log = whole_log(Remote(served.url, token))
    assert acknowledged.items() <= {entry["seq"]: entry["title"] for entry in log}.items()
    titles = Counter(entry["title"] for entry in log)
    assert titles["August 1796 opens"] == titles["September 1796 opens"]
    print(f"{len(cut_off)} kills, {len(acknowledged)} commands acknowledged, {len(log)} entries")


@pytest.mark.parametrize("database", [lambda: nullcontext(""), postgres], ids=["sqlite", "postgresql"])
def test_eight_clients_writing_at_once_lose_nothing(tmp_path, database):
    with database() as url, (site := Site(tmp_path, DATABASE_URL=url)).serve() as served:
        gm = site.account(served, "gm")
        gm.send("campaigns/", {"name": "Tuesday", "variant": "1796"})

        def client(number):
            for step in range(10):
                gm.do("adjust", power="france", money=1, reason=f"{number}.{step}")
                gm.do("roll", purpose="Shared", key=f"step {step}")  # all eight send it, and it counts once

        with ThreadPoolExecutor(8) as pool:
            list(pool.map(client, range(8)))

        log = whole_log(gm)
        assert sorted(each["reason"] for each in log if each["reason"]) == [
            f"{n}.{s}" for n in range(8) for s in range(10)
        ]
        assert [roll["number"] for each in log for roll in each["rolls"]] == list(range(1, 11))
        assert gm.send("campaigns/1/state/")["powers"]["france"]["money"] == 100
        assert site.run("verify").returncode == 0
