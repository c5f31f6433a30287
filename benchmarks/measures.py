"""Whatever is compared is measured in turns, so that the machine's drift falls on all alike."""

import time
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from http.client import HTTPException
from itertools import cycle
from statistics import median

from benchmarks.client import BadAnswer, Client
from benchmarks.processes import Worker

YOUNG, OLD, CROWDED = "Month 12", "Month 240", "Month 240, 1,000 campaigns"
FLOOR, STATE, CONSOLE, PLAYER, COMMAND = "The floor", "The state", "The console", "A player page", "One command"
READS: dict[str, Callable[[Client], float]] = {
    FLOOR: Client.floor,
    STATE: Client.state,
    CONSOLE: Client.console,
    PLAYER: Client.player_page,
}
WARMING = 5  # rounds that are not counted
READERS = 50


@dataclass(frozen=True)
class Turns:
    """Median seconds, by site and measure."""

    first: dict[tuple[str, str], float]
    """Straight after a command."""
    again: dict[tuple[str, str], float]
    diplomacy: float


def in_turns(clients: Mapping[str, Client], peers: Worker, rounds: int) -> Turns:
    first: dict[tuple[str, str], list[float]] = defaultdict(list)
    again: dict[tuple[str, str], list[float]] = defaultdict(list)
    loads, sites = [], list(clients)
    for number in range(WARMING + rounds):
        if number == WARMING:
            first.clear()
            again.clear()
        sites.append(sites.pop(0))
        for name, read in READS.items():
            for site in sites:
                first[site, COMMAND].append(clients[site].command())
                first[site, name].append(read(clients[site]))
                again[site, name].append(read(clients[site]))
        loads.append(peers.run("diplomacy").seconds)
    return Turns(
        {key: median(times) for key, times in first.items()},
        {key: median(times) for key, times in again.items()},
        median(loads[WARMING:]),
    )


@dataclass(frozen=True)
class Past:
    by_month: dict[str, float]
    floor: float


def past_months(client: Client, passes: int = 5) -> Past:
    """Every month, in strides of years, so that the one before has left little of use behind."""
    months = [f"{year}-{number:02}" for number in range(1, 13) for year in range(1796, 1817)]
    times: dict[str, list[float]] = {month: [] for month in months if "1796-07" <= month < client.keys.month}
    floors = []
    for _ in range(passes):
        for month, each in times.items():
            each.append(client.state(month))
            floors.append(client.floor())
    return Past({month: median(each) for month, each in times.items()}, median(floors))


@dataclass(frozen=True)
class Replays:
    """In changes or events a second."""

    ours: float
    theirs: float
    verifying: float
    changes: int


def replays(inside: Worker, peers: Worker, rounds: int = 5) -> Replays:
    ours, theirs = zip(*((inside.run("replay"), peers.run("eventsourcing")) for _ in range(rounds)), strict=True)
    rates = (median(run.rate for run in runs) for runs in (ours, theirs))
    return Replays(next(rates), next(rates), inside.run("verify").rate, ours[0].count)


@dataclass(frozen=True)
class Crowd:
    reads: list[float]
    writes: list[float]
    errors: int
    seconds: float


def many_at_once(connect: Callable[[], Client], seconds: float) -> Crowd:
    """No client pauses between its requests."""
    errors: list[Exception] = []
    end = time.monotonic() + seconds

    def keep_asking(requests: Sequence[Callable[[Client], float]]) -> list[float]:
        times, asking = [], cycle(requests)
        with closing(connect()) as client:
            while time.monotonic() < end:
                try:
                    times.append(next(asking)(client))
                except (BadAnswer, HTTPException, OSError) as error:
                    errors.append(error)
                    client.close()
        return times

    powers = cycle(connect().keys.players)
    readers: list[list[Callable[[Client], float]]] = [
        [partial(Client.player_page, power=next(powers)), Client.state, Client.console] for _ in range(READERS)
    ]
    with ThreadPoolExecutor(READERS + 1) as pool:
        writes, *reads = pool.map(keep_asking, [[Client.command], *readers])
    return Crowd([each for times in reads for each in times], writes, len(errors), seconds)


@dataclass(frozen=True)
class Copy:
    size: int
    exporting: float
    importing: float


def copy(client: Client, power: str = "") -> Copy:
    exporting = client.export(power)
    return Copy(len(client.body), exporting, client.import_the_export())
