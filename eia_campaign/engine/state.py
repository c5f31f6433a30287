"""A campaign's state: tables of rows, stored as JSON and read through their declared types."""

import zlib
from collections.abc import Callable, Iterable, Mapping
from threading import Lock
from typing import Any, Generic, TypeAlias, TypeVar

from cachetools import FIFOCache
from pydantic import JsonValue, TypeAdapter
from pydantic_core import from_json

from eia_campaign.engine.changes import PUBLIC, Change
from eia_campaign.engine.values import canonical

T = TypeVar("T")
Document: TypeAlias = dict[str, dict[str, JsonValue]]

TABLES: dict[str, "Table[Any]"] = {}
MOST_REMEMBERED = 500  # rows of one table


def by_key(key: str, row: object) -> tuple[str, ...]:
    """The powers that own a row, in a table whose key is a power or several joined by slashes."""
    return tuple(key.split("/"))


class Table(Generic[T]):
    """Declares a table once: its permanent name, its row type, and whose business its rows are."""

    def __init__(
        self,
        name: str,
        row: type[T] | Any,
        *,
        topic: str | Callable[[T], str] = PUBLIC,
        powers: Callable[[str, T], tuple[str, ...]] = lambda key, row: (),
        kind: str = "",
        derived: bool = False,
        lasting: bool = False,
        fleeting: bool = False,
        latest_wins: bool = False,
        indexed: bool = False,
        topics: tuple[str, ...] = (),
    ) -> None:
        if name in TABLES:
            raise ValueError(f"Two tables are named {name}.")
        self.name = name
        self.topic = topic
        self.powers = powers
        self.kind = kind  # the heading under which the log files its changes
        self.derived = derived  # the rules work it out afresh after every command
        self.lasting = lasting  # no rewind touches it
        self.fleeting = fleeting  # its rows lapse by themselves, which need not hinder a reversal
        self.latest_wins = latest_wins  # a reversal leaves alone a row that has changed since
        self.indexed = indexed  # the log can be searched for the entries about one key
        self.topics = (topic,) if isinstance(topic, str) else topics
        self._adapter: TypeAdapter[T] = TypeAdapter(row)
        # Looking a row up alters nothing in a FIFO cache, so only writing takes the lock. Pages look up hundreds.
        self._last_read: FIFOCache[str, tuple[JsonValue, T]] = FIFOCache(MOST_REMEMBERED)
        self._writing = Lock()
        TABLES[name] = self

    def read(self, stored: JsonValue) -> T:
        return self._adapter.validate_python(stored)

    def read_at(self, key: str, stored: JsonValue) -> T:
        """Like `read`, but reuses the last reading under that key if the stored row is the same. Rows are frozen."""
        try:
            last_stored, last_row = self._last_read[key]
            if last_stored == stored:
                return last_row
        except KeyError:
            pass
        row = self.read(stored)
        with self._writing:
            self._last_read[key] = (stored, row)
        return row

    def write(self, row: T) -> JsonValue:
        stored: JsonValue = self._adapter.dump_python(row, mode="json", exclude_none=True)
        return stored

    def topic_of(self, row: T) -> str:
        return self.topic if isinstance(self.topic, str) else self.topic(row)


class State:
    """The rows of every table. Only changes alter it. Stored rows are replaced whole, so copies may share them."""

    def __init__(self, document: Document | None = None) -> None:
        self.document: Document = {name: dict(rows) for name, rows in (document or {}).items() if rows}

    def table(self, name: str) -> dict[str, JsonValue]:
        """A table's stored rows. Rules read only through this, so that `watching` knows what they depend on."""
        return self.document.get(name, {})

    def stored(self, table: str, key: str) -> JsonValue:
        return self.table(table).get(key)

    def get(self, table: Table[T], key: str) -> T | None:
        return self[table, key] if key in self.table(table.name) else None

    def __getitem__(self, where: tuple[Table[T], str]) -> T:
        table, key = where
        return table.read_at(key, self.table(table.name)[key])

    def rows(self, table: Table[T]) -> dict[str, T]:
        # Sorted, so that no rule depends on the order in which rows were written.
        stored = self.table(table.name)
        return {key: table.read_at(key, stored[key]) for key in sorted(stored)}

    def apply(self, change: Change) -> None:
        self._put(change.op, change.table, change.key, change.after)

    def replay(self, changes: Iterable[Mapping[str, Any]]) -> None:
        """Applies changes in the form in which they are stored."""
        for change in changes:
            self._put(change["op"], change.get("table", ""), change.get("key", ""), change.get("after"))

    def _put(self, op: str, table: str, key: str, after: JsonValue) -> None:
        if op == "remove":
            rows = self.document.get(table, {})
            rows.pop(key, None)
            if not rows:
                self.document.pop(table, None)
        elif op != "note":
            self.document.setdefault(table, {})[key] = after

    def packed(self) -> bytes:
        """The state as a snapshot stores it."""
        return zlib.compress(canonical(self.document))

    @classmethod
    def unpack(cls, packed: bytes | memoryview) -> "State":
        return cls(from_json(zlib.decompress(packed)))
