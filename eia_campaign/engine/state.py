"""A campaign's state: tables of rows, stored as JSON and read through their declared types."""

from collections.abc import Callable
from typing import Any, Generic, TypeAlias, TypeVar

from pydantic import JsonValue, TypeAdapter

from eia_campaign.engine.changes import PUBLIC, Change

T = TypeVar("T")
Document: TypeAlias = dict[str, dict[str, JsonValue]]

TABLES: dict[str, "Table[Any]"] = {}


def by_key(key: str, row: object) -> tuple[str, ...]:
    """For tables whose key is a power, or several joined by slashes."""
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
        self.indexed = indexed  # the log can be searched for the entries about one key
        self.topics = (topic,) if isinstance(topic, str) else topics
        self._adapter: TypeAdapter[T] = TypeAdapter(row)
        TABLES[name] = self

    def read(self, stored: JsonValue) -> T:
        return self._adapter.validate_python(stored)

    def write(self, row: T) -> JsonValue:
        stored: JsonValue = self._adapter.dump_python(row, mode="json", exclude_none=True)
        return stored

    def topic_of(self, row: T) -> str:
        return self.topic if isinstance(self.topic, str) else self.topic(row)


class State:
    """Only `apply` alters it. Stored rows are replaced whole, so copies may share them."""

    def __init__(self, document: Document | None = None) -> None:
        self.document: Document = {name: dict(rows) for name, rows in (document or {}).items() if rows}
        self._read: dict[tuple[str, str], Any] = {}

    def stored(self, table: str, key: str) -> JsonValue:
        return self.document.get(table, {}).get(key)

    def get(self, table: Table[T], key: str) -> T | None:
        return self[table, key] if key in self.document.get(table.name, ()) else None

    def __getitem__(self, where: tuple[Table[T], str]) -> T:
        table, key = where
        if (table.name, key) not in self._read:
            self._read[table.name, key] = table.read(self.document[table.name][key])
        row: T = self._read[table.name, key]
        return row

    def rows(self, table: Table[T]) -> dict[str, T]:
        # Sorted, because PostgreSQL does not keep the order of keys.
        return {key: self[table, key] for key in sorted(self.document.get(table.name, ()))}

    def apply(self, change: Change) -> None:
        if change.op == "note":
            return
        self._read.pop((change.table, change.key), None)
        rows = self.document.setdefault(change.table, {})
        if change.op == "remove":
            rows.pop(change.key, None)
        else:
            rows[change.key] = change.after
        if not rows:
            del self.document[change.table]
