"""Amendments: changes of rules in mid-game. The state keeps each as its difference from the pinned rulebook.

A rewind therefore takes one back, a past month is read under the rules of its day, and an export needs nothing more.
"""

import hashlib
from collections.abc import Mapping
from difflib import SequenceMatcher
from typing import Any

from pydantic import JsonValue

from eia_campaign.engine.month import Month
from eia_campaign.engine.state import Table
from eia_campaign.engine.values import Record, canonical
from eia_campaign.rules.empires.rulebook import Rulebook

IN_FORCE = "in_force"
COMING = "coming"


class Splice(Record):
    """These rows take the place of a table's pinned rows from `start` up to `stop`."""

    start: int
    stop: int
    rows: list[JsonValue]


class Amendment(Record):
    month: Month
    digest: str
    """The hash of the amended rulebook."""
    values: dict[str, JsonValue]
    """The rulebook's changed fields, other than its tables."""
    splices: dict[str, tuple[Splice, ...]]
    """The changes to each of the rulebook's tables."""

    @classmethod
    def between(cls, pinned: Rulebook, rulebook: Rulebook, month: Month) -> "Amendment":
        old = pinned.model_dump(mode="json")
        new = rulebook.model_dump(mode="json")
        digest = hashlib.sha256(canonical(new)).hexdigest()
        for name in old.keys() ^ new.keys():  # a `LaterTable` is left out while it is empty
            old.setdefault(name, [])
            new.setdefault(name, [])
        changed = [name for name in Rulebook.model_fields if new.get(name) != old.get(name)]
        return cls(
            month=month,
            digest=digest,
            values={name: new[name] for name in changed if not isinstance(new[name], list)},
            splices={name: _splices(old[name], new[name]) for name in changed if isinstance(new[name], list)},
        )

    def applied_to(self, pinned: Rulebook) -> Mapping[str, object]:
        document: dict[str, Any] = pinned.model_dump(mode="json") | self.values
        for table, splices in self.splices.items():
            rows = document.setdefault(table, [])
            for splice in reversed(splices):
                rows[splice.start : splice.stop] = splice.rows
        return document


def _splices(old: list[JsonValue], new: list[JsonValue]) -> tuple[Splice, ...]:
    matcher = SequenceMatcher(None, list(map(canonical, old)), list(map(canonical, new)), autojunk=False)
    return tuple(
        Splice(start=old_start, stop=old_stop, rows=new[new_start:new_stop])
        for operation, old_start, old_stop, new_start, new_stop in matcher.get_opcodes()
        if operation != "equal"
    )


AMENDMENTS: Table[Amendment] = Table("amendments", Amendment)
