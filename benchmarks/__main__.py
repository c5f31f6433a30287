"""Measures a simulated campaign over loopback HTTP, and prints the figures against their targets."""

import argparse
import json
import os
import platform
import shutil
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from benchmarks import board, letters, maps, measures, orders, processes, tables
from benchmarks.client import Client
from benchmarks.measures import CROWDED, OLD, YOUNG

MONTH_2 = "1796-08"
MONTH_12, MONTH_240 = "1797-06", "1816-06"


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument(
        "--data",
        type=Path,
        help="The data folder of a simulated campaign, which is left as it is. A missing one is made and kept.",
    )
    parser.add_argument("--seed", type=int, default=2, help="The simulator's. Give the one that --data was made with.")
    parser.add_argument("--rounds", type=int, default=60, help="How often each request is timed.")
    parser.add_argument("--map", action="store_true", help="Measure only the map and the names of places.")
    parser.add_argument("--orders", action="store_true", help="Measure only a turn of ten corps.")
    parser.add_argument(
        "--board", action="store_true", help="Measure only a board of 250 counters. It needs no --data."
    )
    parser.add_argument("--letters", action="store_true", help="Measure only what 20,000 letters do to the pages.")
    return parser.parse_args()


def say(words: str) -> None:
    print(words, file=sys.stderr, flush=True)


def main() -> None:
    asked = arguments()
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        if asked.board:
            processes.simulate(scratch / "new", asked.seed, MONTH_2)  # for its accounts
            client = Client(*stack.enter_context(processes.site(scratch / "new", 1)))
            print(tables.judged(board.measure(client, asked.rounds)))
            return
        data = (asked.data or scratch / "simulated").resolve()
        if not data.exists():
            say("Playing 240 months, which takes some minutes.")
            processes.simulate(data, asked.seed, MONTH_240)
        if not (data / "eia.sqlite3").exists():
            sys.exit(f"{data} holds no database. Name a folder that the simulator filled, or one that does not exist.")
        disk = sum(file.stat().st_size for file in data.glob("eia.sqlite3*"))

        if asked.letters:
            print(tables.judged(letters.measure(data, scratch, asked.rounds)))
            return

        say("Setting up the sites.")
        processes.simulate(scratch / "young", asked.seed, MONTH_12)
        sites = {
            YOUNG: stack.enter_context(processes.site(scratch / "young", 1)),
            OLD: stack.enter_context(processes.site(shutil.copytree(data, scratch / "old"), 1)),
        }
        if asked.map:
            print(maps.table(maps.measure(Client(*sites[YOUNG]), Client(*sites[OLD]), asked.rounds)))
            return
        if asked.orders:
            print(tables.judged(orders.measure(Client(*sites[OLD]), asked.rounds)))
            return
        sites[CROWDED] = stack.enter_context(processes.site(shutil.copytree(data, scratch / "crowded"), 1000))
        say("Installing the peers.")
        peers = stack.enter_context(processes.peers(scratch / "peers"))
        clients = {name: Client(*site) for name, site in sites.items()}
        found = [(client.keys.month, client.keys.campaigns) for client in clients.values()]
        if found != [(MONTH_12, 1), (MONTH_240, 1), (MONTH_240, 1000)]:
            sys.exit(f"{data} must hold one campaign, played to {MONTH_240}.")

        say("Measuring.")
        replays = measures.replays(sites[OLD][0], peers)
        of_the_map = maps.measure(Client(*sites[YOUNG]), Client(*sites[OLD]), asked.rounds)
        figures = tables.Figures(
            replays=replays,
            turns=measures.in_turns(clients, peers, asked.rounds),
            past=measures.past_months(clients[OLD]),
            crowd=measures.many_at_once(lambda: Client(*sites[OLD]), seconds=15),
            calendar=median(Client(*sites[YOUNG]).whole_calendar() for _ in range(3)),
            disk=disk,
            memory=max(server.peak_memory for _, server in sites.values()),
            copies={
                whose: measures.copy(Client(*sites[CROWDED]), power)
                for whose, power in (("The game master's", ""), ("A player's", "france"))
            },
            memory_after_copies=sites[CROWDED][1].peak_memory,
        )
        of_orders = orders.measure(Client(*sites[OLD]), asked.rounds)
        of_the_board = [
            *board.measure(Client(*sites[YOUNG]), asked.rounds),
            *board.measure_simulated(Client(*sites[OLD]), OLD, asked.rounds),
        ]
        of_letters = letters.measure(data, scratch, asked.rounds)
    versions = " and ".join(f"`{name}` {version}" for name, version in json.loads(peers.greeting).items())
    print(
        f"Seed {asked.seed}, {clients[OLD].keys.entries:,} entries. Python {platform.python_version()} on "
        f"{platform.system()} with {os.cpu_count()} cores, against {versions}.",
        tables.targets(figures),
        tables.first_and_again(figures.turns),
        maps.table(of_the_map),
        tables.judged(of_orders),
        tables.judged(of_the_board),
        tables.judged(of_letters),
        sep="\n\n",
    )


if __name__ == "__main__":
    main()
