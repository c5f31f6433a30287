"""Remembers what was worked out from a state, for as long as the tables that it read stay the same."""

from collections.abc import Callable
from dataclasses import dataclass
from threading import Lock
from typing import Generic, TypeVar

from cachetools import LRUCache
from pydantic import JsonValue

from eia_campaign.engine.state import Document, State

T = TypeVar("T")


class _Watched(State):
    """A state that notes which tables are read. It has no document, so that nothing can be read unnoticed."""

    def __init__(self, state: State) -> None:
        self._state = state
        self.read: Document = {}

    def table(self, name: str) -> dict[str, JsonValue]:
        if name not in self.read:
            self.read[name] = dict(self._state.table(name))
        return self.read[name]


@dataclass(frozen=True, eq=False)
class _Inputs:
    """All that one result was worked out from."""

    under: object
    tables: Document

    def match(self, state: State, under: object) -> bool:
        return under is self.under and all(state.table(name) == rows for name, rows in self.tables.items())


class LastResults(Generic[T]):
    """The latest results of one piece of work.

    Which tables the work reads is known only once it has run, so a result is searched for and not looked up by key.
    """

    def __init__(self, most: int) -> None:
        self._results: LRUCache[_Inputs, T] = LRUCache(most)
        self._lock = Lock()

    def get(self, state: State, work: Callable[[State], T], under: object) -> T:
        """Answers what `work` makes of the state. `under` stands for everything else that the work depends on."""
        with self._lock:
            for inputs in self._results:
                if inputs.match(state, under):
                    return self._results[inputs]
        watched = _Watched(state)
        result = work(watched)
        with self._lock:
            self._results[_Inputs(under, watched.read)] = result
        return result
