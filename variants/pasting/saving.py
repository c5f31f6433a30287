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
from variants.models import Corps, Layer, Leader, Minor, Power, Row
from variants.pasting.readers import preview, read
from variants.reading import rows
from variants.reading.kinds import Kind
from variants.reading.names import Names, Rank
from variants.reading.report import Reading
from variants.reading.rows import Understood
from variants.registry import TABLES, row_models

R = TypeVar("R", bound=Row)

SOURCE = "Our table"
KEPT_IF_EMPTY = ("note", "kingdom", "capital", "owner")  # few tables give these for every row


def _standing(model: type[R], layers: list[Layer]) -> list[R]:
    """Lists the rows that no later row replaces or takes out."""
    latest = {row.identifying_values or row.pk: row for row in parts(model, layers)}
    return [row for row in latest.values() if not row.dropped]


def names_in(layers: list[Layer], *, with_leaders: bool) -> Names:
    powers = _standing(Power, layers)
    kinds: dict[str, list[str]] = defaultdict(list)
    for row in _standing(Corps, layers):
        if row.kind not in kinds[row.owner]:
            kinds[row.owner].append(row.kind)
    leaders = _standing(Leader, layers) if with_leaders else []
    return Names(
        {row.key: row.name for row in powers},
        {row.key: row.name for row in _standing(Minor, layers)},
        {row.code: row.key for row in powers},
        ranks=[Rank(row.key, row.rank, row.power, row.name, row.ratings) for row in leaders],
        corps=dict(kinds),
    )


def _stored(row: Understood, model: type[Row]) -> dict[str, object]:
    """Gives a row's values as its model stores them: a month as text, which is empty if there is none."""
    values: dict[str, object] = dict(row)
    for column in TABLES[model.table].columns:
        if column.is_month:
            month = values[column.name]
            values[column.name] = str(month) if isinstance(month, Month) else ""
    return values


def _years(layers: list[Layer]) -> tuple[Month | None, Month | None]:
    """Gives the variant's first and last month, if it has them yet."""
    for layer in layers:
        if layer.kind == Layer.Kind.VARIANT and layer.start and layer.end:
            return Month.parse(layer.start), Month.parse(layer.end)
    return None, None


@dataclass(frozen=True)
class Change:
    action: Literal["add", "replace", "same", "remove"]
    row: Row
    """The row as it would be. It is not saved yet."""
    number: int | None = None
    """The number of its line in the pasted table."""
    before: Row | None = None


class Paste:
    """A table that has been read for a draft, with the changes that saving it would make."""

    def __init__(self, draft: Layer, kind: Kind, content: bytes | str, *, remove_others: bool = False) -> None:
        layers = layers_for(draft)
        first, last = _years(layers)
        self.draft = draft
        self.model = next(model for model in row_models() if model.table == kind.name)
        # If the draft's other leaders are to go, the table alone says who is whose rank.
        self.names = names_in(layers, with_leaders=not remove_others)
        self.reading: Reading = read(kind, content, self.names, first=first, last=last)
        self.changes = self._compare(remove_others)
        if self.model is Corps:
            self._point_out_dated_sizes(layers)

    def _point_out_dated_sizes(self, layers: list[Layer]) -> None:
        """Notes each dated size that still holds over a pasted size without dates, which would seem to do nothing."""
        touched = {change.row.pk for change in self.changes}
        dated = [row for row in _standing(Corps, layers) if (row.first or row.last) and row.pk not in touched]
        for line, new in self.reading.rows:
            assert isinstance(new, rows.Corps)
            if new.first or new.last:
                continue
            for row in dated:
                same_kind = (row.owner, row.kind) == (new.owner, new.kind)
                if same_kind and set(numerals(row.numbers)) & set(numerals(new.numbers)):
                    called, details = preview(row, self.names)
                    self.reading.note(line, f"Within its dates, this still holds: {called}, {details}.")

    def _identity(self, row: Row) -> tuple[str, ...]:
        return tuple(str(getattr(row, name)).casefold() for name in self.reading.kind.identity)

    def _compare(self, remove_others: bool) -> list[Change]:
        # Rows that hold only under an option are left alone: a table has no way to speak of them.
        own = list(self.model._default_manager.filter(layer=self.draft, when=""))
        by_identity = {self._identity(row): row for row in own}
        changes = []
        for line, understood in self.reading.rows:
            values = _stored(understood, self.model)
            new = self.model(layer=self.draft, source=SOURCE, **values)
            if old := by_identity.pop(self._identity(new), None):
                changes.append(self._change_of(old, values, line.number))
            else:
                changes.append(Change("add", new, line.number))
        if remove_others:
            matched = {change.row.pk for change in changes}
            changes += [Change("remove", row, before=row) for row in own if row.pk not in matched and not row.dropped]
        return changes

    def _change_of(self, old: Row, values: dict[str, object], number: int) -> Change:
        """Lays a pasted row over the draft's. What the table does not speak of stays as it was."""
        may_stay = set(KEPT_IF_EMPTY)
        if not old.dropped:
            may_stay |= self.reading.unspoken
        blank = self.model()
        # For an empty cell, a reader gives nothing or the field's default.
        unsaid = {name for name, value in values.items() if not value or value == getattr(blank, name)}
        said = {name: value for name, value in values.items() if name not in may_stay & unsaid}
        stored = {each.attname: getattr(old, each.attname) for each in old._meta.fields}
        new = self.model(**stored | said | {"dropped": False, "trust": "entered"})
        same = not old.dropped and all(getattr(old, name) == value for name, value in said.items())
        return Change("same" if same else "replace", new, number, old)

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
        """A digest of the changes, which tells whether what is being saved is what was shown."""
        actions = [(each.action, each.row.pk) for each in self.changes]
        understood = [row for _, row in self.reading.rows]
        return hashlib.sha256(repr((actions, understood)).encode()).hexdigest()[:16]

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
