"""What a table that has been read would do to a draft, and doing it."""

import hashlib
from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Literal, TypeVar

from django.db import transaction

from eia_campaign.engine.month import Month
from eia_campaign.engine.refusals import Malformed, NotFound
from eia_campaign.engine.words import counted, listed
from eia_campaign.rules.empires.rulebook import numerals
from variants.compiling.compiler import layers_for, parts
from variants.models import Corps, Hulk, Layer, Leader, Minor, Power, Province, Row
from variants.reading import rows
from variants.reading.kinds import KINDS, Kind
from variants.reading.names import Names, Rank
from variants.reading.rows import Understood
from variants.reading.showing import told
from variants.reading.tables import Reading, read_table

R = TypeVar("R", bound=Row)

MODELS: dict[str, type[Row]] = {model.table: model for model in (Leader, Corps, Minor, Hulk, Province)}
SOURCE = "Our table"
KEPT_IF_EMPTY = ("note", "kingdom", "capital", "owner")  # few tables give these for every row


def kind_named(table: str) -> Kind:
    if table not in KINDS:
        raise NotFound(f"A table is one of {listed(KINDS, 'or')}.")
    return KINDS[table]


def _standing(model: type[R], layers: list[Layer]) -> list[R]:
    latest = {tuple(getattr(row, name) for name in row.identity) or row.pk: row for row in parts(model, layers)}
    return [row for row in latest.values() if not row.dropped]


def names_in(layers: list[Layer], *, with_leaders: bool) -> Names:
    powers, kinds = _standing(Power, layers), defaultdict[str, list[str]](list)
    for row in _standing(Corps, layers):
        kinds[row.owner] += [] if row.kind in kinds[row.owner] else [row.kind]
    leaders = _standing(Leader, layers) if with_leaders else []
    return Names(
        {row.key: row.name for row in powers},
        {row.key: row.name for row in _standing(Minor, layers)},
        {row.code: row.key for row in powers},
        ranks=[Rank(row.key, row.rank, row.power, row.name, row.ratings) for row in leaders],
        corps=dict(kinds),
    )


def _stored(row: Understood) -> dict[str, object]:
    values: dict[str, object] = dict(row)
    for name in values.keys() & {"arrival", "elimination", "first", "last", "appears"}:
        values[name] = str(values[name]) if isinstance(values[name], Month) else ""
    return values


def _is_said(value: object) -> bool:
    """As against what a reader puts for an empty cell."""
    return bool(value) and value != "neutral"


@dataclass(frozen=True)
class Change:
    action: Literal["add", "replace", "same", "remove"]
    row: Row
    """As it would be, unsaved."""
    number: int | None = None
    before: Row | None = None


class Paste:
    def __init__(self, draft: Layer, kind: Kind, content: bytes | str, *, remove_others: bool = False) -> None:
        layers = layers_for(draft)
        dated = [layer for layer in layers if layer.start and layer.end and layer.kind == Layer.Kind.VARIANT]
        first, last = (Month.parse(dated[0].start), Month.parse(dated[0].end)) if dated else (None, None)
        self.draft, self.model = draft, MODELS[kind.name]
        self.names = names_in(layers, with_leaders=not remove_others)  # else the table alone says who is whose rank
        self.reading: Reading = read_table(kind, content, self.names, first=first, last=last)
        self.changes = self._compare(remove_others)
        if self.model is Corps:
            self._point_out_dated_sizes(layers)

    def _point_out_dated_sizes(self, layers: list[Layer]) -> None:
        """They hold over a size without dates, which would seem to have done nothing."""
        touched = {change.row.pk for change in self.changes}
        dated = [row for row in _standing(Corps, layers) if (row.first or row.last) and row.pk not in touched]
        for line, new in self.reading.rows:
            assert isinstance(new, rows.Corps)
            for row in () if new.first or new.last else dated:
                if (row.owner, row.kind) == (new.owner, new.kind) and {*numerals(row.numbers)} & {
                    *numerals(new.numbers)
                }:
                    self.reading.note(
                        line, "Within its dates, this still holds: {}, {}.".format(*told(row, self.names))
                    )

    def _identity(self, row: Row) -> tuple[str, ...]:
        return tuple(str(getattr(row, name)).casefold() for name in self.reading.kind.identity)

    def _compare(self, remove_others: bool) -> list[Change]:
        # Rows that hold only under an option are left alone: a table has no way to speak of them.
        own = list(self.model._default_manager.filter(layer=self.draft, when=""))
        by_identity = {self._identity(row): row for row in own}
        changes = []
        for line, understood in self.reading.rows:
            values = _stored(understood)
            new = self.model(layer=self.draft, source=SOURCE, **values)
            if old := by_identity.pop(self._identity(new), None):
                kept = {*KEPT_IF_EMPTY, *(() if old.dropped else self.reading.unspoken)}
                values = {name: value for name, value in values.items() if name not in kept or _is_said(value)}
                stored = {each.attname: getattr(old, each.attname) for each in old._meta.fields}
                new = self.model(**stored | values | {"dropped": False, "trust": "entered"})
            same = old and not old.dropped and all(getattr(old, name) == value for name, value in values.items())
            changes.append(Change("same" if same else "replace" if old else "add", new, line.number, old))
        matched = {change.row.pk for change in changes}
        others = [row for row in own if row.pk not in matched and not row.dropped] if remove_others else []
        return [*changes, *(Change("remove", row, before=row) for row in others)]

    @property
    def counts(self) -> Counter[str]:
        return Counter(change.action for change in self.changes)

    @property
    def summary(self) -> str:
        words = {"add": "added", "replace": "replaced", "remove": "removed", "same": "unchanged"}
        counts = self.counts
        return listed(f"{counted(counts[action], 'row')} {word}" for action, word in words.items() if counts[action])

    @property
    def fingerprint(self) -> str:
        """Tells whether what is being saved is what was shown."""
        told = [(each.action, each.row.pk) for each in self.changes], [row for _, row in self.reading.rows]
        return hashlib.sha256(repr(told).encode()).hexdigest()[:16]

    @transaction.atomic
    def save(self) -> None:
        if self.reading.faults:
            raise Malformed(" ".join(self.reading.faults))
        if not Layer.objects.select_for_update().filter(pk=self.draft.pk, published=False):
            raise NotFound("The draft has been published or deleted meanwhile.")
        stored = self.model._default_manager
        for change in self.changes:
            if change.action == "replace":
                change.row.save()
        stored.filter(pk__in=[change.row.pk for change in self.changes if change.action == "remove"]).delete()
        stored.bulk_create([change.row for change in self.changes if change.action == "add"], batch_size=500)
