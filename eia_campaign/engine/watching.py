"""Remembers what was worked out from a state, for as long as the tables that it read stay the same."""

from collections.abc import Callable
from typing import Generic, TypeVar

from pydantic import JsonValue

from eia_campaign.engine.state import Document, State

T = TypeVar("T")


class _Watched(State):
    """It has no document, so that nothing can be read unnoticed."""

    def __init__(self, state: State) -> None:
        self._state = state
        self.read: Document = {}

    def table(self, name: str) -> dict[str, JsonValue]:
        if name not in self.read:
            self.read[name] = dict(self._state.table(name))
        return self.read[name]


class LastResults(Generic[T]):
    def __init__(self, most: int) -> None:
        self._most = most
        self._kept: list[tuple[object, Document, T]] = []  # replaced whole, since threads share it

    def get(self, state: State, work: Callable[[State], T], under: object) -> T:
        """`under` stands for everything besides the state that the work depends on."""
        for then, read, result in self._kept:
            if then is under and all(state.table(name) == rows for name, rows in read.items()):
                return result
        watched = _Watched(state)
        result = work(watched)
        self._kept = [(under, watched.read, result), *self._kept][: self._most]
        return result
