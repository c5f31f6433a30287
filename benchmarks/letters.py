"""Pages of a campaign with 20,000 letters, against the same campaign with a few."""

import shutil
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks import processes
from benchmarks.client import Client
from benchmarks.measures import CONSOLE, PLAYER, STATE, WARMING
from benchmarks.tables import Row, within

MANY = 20_000
FEW = 120  # enough to fill the first page of a thread and of the API, so that both sides show as much


def _reads(game_master: Client, france: Client) -> dict[str, Callable[[], float]]:
    campaign = f"/campaigns/{france.keys.campaign}"
    page = partial(france.request, cookie=france.keys.players["france"])
    return {
        PLAYER: france.player_page,
        CONSOLE: game_master.console,
        STATE: france.state,
        "The front page": partial(page, "/"),
        "The list of threads": partial(page, f"{campaign}/letters/"),
        "A thread": partial(page, f"{campaign}/letters/threads/austria,france/"),
        "The API's first page of letters": partial(france.request, f"/api/v1{campaign}/letters/"),
    }


def measure(data: Path, scratch: Path, rounds: int) -> list[Row]:
    times: dict[tuple[str, int], list[float]] = defaultdict(list)
    with ExitStack() as stack:
        game_masters = {}
        reads = {}
        for count in (FEW, MANY):
            folder = shutil.copytree(data, scratch / f"letters-{count}")
            token = processes.write_letters(folder, count)
            site = stack.enter_context(processes.site(folder, 1))
            france = Client(*site)
            france.keys.token = token
            game_masters[count] = Client(*site)
            reads[count] = _reads(game_masters[count], france)
        for number in range(WARMING + rounds):
            if number == WARMING:
                times.clear()
            for name in reads[FEW]:
                for count in (FEW, MANY):
                    game_masters[count].command()
                    times[name, count].append(reads[count][name]())
    return [
        within(f"{name}, {MANY:,} letters against {FEW}", median(times[name, MANY]), median(times[name, FEW]), 1.3)
        for name in reads[FEW]
    ]
