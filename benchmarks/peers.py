"""Runs in the throwaway environment. Each line of input names a peer, and the answer is the time of one run."""

import json
import random
import sys
import time
from importlib.metadata import version
from pathlib import Path

from diplomacy import Game
from diplomacy.utils.export import load_saved_games_from_disk, to_saved_game_format
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

PHASES = 240
EVENTS = 10_000


class Diplomacy:
    """A game of random legal orders, saved in the library's own format."""

    def __init__(self, folder: Path) -> None:
        self.file = str(folder / "diplomacy.json")
        game = next(game for game in map(self.play, range(20)) if not game.is_game_done)
        assert len(to_saved_game_format(game, self.file)["phases"]) == PHASES

    @staticmethod
    def play(seed: int) -> Game:
        game, chance = Game(), random.Random(seed)
        while len(game.state_history) < PHASES - 1 and not game.is_game_done:  # the phase in progress is saved too
            possible = game.get_all_possible_orders()
            for power in game.powers:
                places = game.get_orderable_locations(power)
                game.set_orders(power, [chance.choice(sorted(possible[each])) for each in places if possible[each]])
            game.process()
        return game

    def run(self) -> int:
        (game,) = load_saved_games_from_disk(self.file)
        return len(game.state_history) + 1


class Counter(Aggregate):  # type: ignore[misc]
    def __init__(self) -> None:
        self.total = 0

    @event("Added")  # type: ignore[untyped-decorator]
    def add(self, amount: int) -> None:
        self.total += amount


class EventSourcing:
    """One aggregate in an SQLite file, with no snapshots."""

    def __init__(self, folder: Path) -> None:
        env = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(folder / "events.sqlite3")}
        self.application, counter = Application(env), Counter()
        for _ in range(EVENTS):
            counter.add(1)
        self.application.save(counter)
        self.id = counter.id

    def run(self) -> int:
        return int(self.application.repository.get(self.id).total)


def main() -> None:
    folder = Path(sys.argv[1])
    peers: dict[str, Diplomacy | EventSourcing] = {
        "diplomacy": Diplomacy(folder),
        "eventsourcing": EventSourcing(folder),
    }
    print(json.dumps({name: version(name) for name in peers}), flush=True)
    for line in sys.stdin:
        began = time.perf_counter()
        count = peers[line.strip()].run()
        print(json.dumps([count, time.perf_counter() - began]), flush=True)


if __name__ == "__main__":
    main()
