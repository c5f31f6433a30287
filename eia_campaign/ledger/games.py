"""The games that the ledger can keep, by the name in a campaign's `game` column."""

import json
from collections.abc import Callable, Mapping
from functools import partial

from eia_campaign.engine.game import Game
from eia_campaign.rules.companions.game import Companion
from eia_campaign.rules.empires.game import EmpiresInArms
from variants.compiling.estimates import shipped_figure

EMPIRES_IN_ARMS = "eia"
GAMES: dict[str, Callable[[Mapping[str, object]], Game]] = {
    EMPIRES_IN_ARMS: partial(EmpiresInArms, shipped=shipped_figure),
    "cov": Companion,
    "hre": Companion,
}

MOST_LOADED = 32
_loaded: dict[str, Game] = {}


def load_game(name: str, digest: str, document: Callable[[], str]) -> Game:
    """Pinned rules never change, so each document is fetched and parsed once in a process."""
    game = _loaded.get(f"{name} {digest}")
    if game is None:
        if len(_loaded) >= MOST_LOADED:
            _loaded.clear()
        game = _loaded[f"{name} {digest}"] = GAMES[name](json.loads(document()))
    return game
