"""Remembers what was worked out from a state, for as long as the tables that it read stay the same."""

from collections.abc import Callable
from typing import Generic, TypeVar

from pydantic import JsonValue

from eia_campaign.engine.state import Document, State

T = TypeVar("T")


class _Watched(State):
    def __init__(self, state: State) -> None:
        self.document = state.document
        self.read: Document = {}

    def table(self, name: str) -> dict[str, JsonValue]:
        if name not in self.read:
            self.read[name] = dict(super().table(name))
        return self.read[name]


class LastResult(Generic[T]):
    def __init__(self) -> None:
        self._last: tuple[object, Document, T] | None = None

    def get(self, state: State, work: Callable[[State], T], under: object) -> T:
        """`under` stands for everything besides the state that the work depends on."""
        last = self._last
        if last is None or last[0] is not under or any(state.table(name) != rows for name, rows in last[1].items()):
            watched = _Watched(state)
            result = work(watched)
            last = self._last = (under, watched.read, result)
        return last[2]
