"""A draft as its maker sees it: its own rows beside those that it inherits, and how the one overrides the other."""

import copy
from collections.abc import Container
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import Generic, TypeVar

from django.utils.text import slugify

from eia_campaign.engine.month import Month
from eia_campaign.engine.refusals import Malformed
from eia_campaign.rules.empires.rulebook import UnitRow
from variants.compiling.compiler import layers_for, parts
from variants.models import Corps, Layer, Leader, Minor, Option, Part, Power, Row, Start, Unit

P = TypeVar("P", bound=Part)
MOST_ROWS = 10_000


@dataclass(frozen=True)
class Entry(Generic[P]):
    part: P
    own: bool
    overrides: bool = False

    @property
    def out(self) -> bool:
        return isinstance(self.part, Row) and self.part.dropped

    @property
    def handle(self) -> str:
        """A figure that only the compiler knows of has no stored row."""
        return str(self.part.pk or getattr(self.part, "key", ""))

    @property
    def standing(self) -> str:
        return "taken out" if self.out else "changed" if self.overrides else "own" if self.own else "inherited"


def identity(part: Part) -> tuple[object, ...]:
    """Empty for a row that can only be added to those beneath it."""
    if isinstance(part, Corps):
        return (part.owner, part.kind, part.numbers, part.first, part.last)
    if isinstance(part, Option):
        return (part.key,)
    return tuple(getattr(part, name) for name in part.identity) if isinstance(part, Row) else ()


def condition(part: Part) -> str:
    return part.when if isinstance(part, Row) else ""


def free_key(name: str, taken: Container[str]) -> str:
    stem = slugify(name).replace("_", "-")[:44].strip("-") or "unnamed"
    return next(key for number in count(1) if (key := f"{stem}-{number}" if number > 1 else stem) not in taken)


class Bench:
    def __init__(self, draft: Layer) -> None:
        self.draft = draft
        self.layers = layers_for(draft)

    def entries(self, model: type[P]) -> list[Entry[P]]:
        groups: dict[object, list[Entry[P]]] = {}
        for part in parts(model, self.layers):
            own, same = part.layer_id == self.draft.pk, identity(part)
            if own or same:
                earlier = groups.get(same or part.pk, [])
                kept = [each for each in earlier if condition(part) not in ("", condition(each.part))]
                overrides = own and any(each.overrides or not each.own for each in earlier if each not in kept)
                groups[same or part.pk] = [*kept, Entry(part, own, overrides)]
        return [entry for group in groups.values() for entry in group if entry.own or not entry.out]

    def standing(self, model: type[P]) -> list[P]:
        return [entry.part for entry in self.entries(model) if not entry.out]

    def own_source(self) -> str:
        return self.draft.name[:100]

    def keep(self, part: P) -> P:
        """Saves a row as the draft's own. One that was inherited becomes an override."""
        model = type(part)
        if part.pk and part.layer_id == self.draft.pk:
            part.save()
            return part
        if model._default_manager.filter(layer=self.draft).count() >= MOST_ROWS:
            raise Malformed(f"A table can hold {MOST_ROWS:,} rows.")
        exceptions = [other for other in self.standing(model) if _is_exception(other, part)]
        kept = self._append(part)
        for other in exceptions:  # a later row wins, so these must stay later
            self._append(other)
            if other.layer_id == self.draft.pk:
                other.delete()
        return kept

    def _append(self, part: P) -> P:
        own = copy.copy(part)
        own.pk, own.layer = None, self.draft
        own.save(force_insert=True)
        return own

    def remove(self, entry: Entry[P]) -> None:
        part = copy.copy(entry.part)
        if entry.own and not entry.overrides:
            part.delete()
        elif isinstance(part, Corps):
            part.available, part.trust = False, "entered"
            self.keep(part)
        elif isinstance(part, Row):
            part.dropped, part.trust = True, "entered"
            self.keep(part)
        else:
            raise Malformed("This belongs to the rules underneath. It can be changed, but not taken out.")

    def restore(self, entry: Entry[P]) -> None:
        if not (entry.own and (entry.overrides or entry.out)):
            raise Malformed("This row takes the place of no other, so there is nothing to go back to.")
        entry.part.delete()

    @cached_property
    def span(self) -> tuple[Month, Month]:
        dated = [layer for layer in self.layers if layer.start and layer.end]
        return Month.parse(dated[0].start), Month.parse(dated[0].end)

    @cached_property
    def known_powers(self) -> dict[str, Power]:
        return {row.key: row for row in self.standing(Power)}

    @cached_property
    def powers(self) -> dict[str, str]:
        """Those in play, by name."""
        starting = {row.power for row in self.standing(Start)}
        return _by_name({key: row.name for key, row in self.known_powers.items() if key in starting})

    @cached_property
    def minors(self) -> dict[str, str]:
        return _by_name({row.key: row.name for row in self.standing(Minor) if row.key not in self.powers})

    @cached_property
    def countries(self) -> dict[str, str]:
        return self.powers | self.minors

    @cached_property
    def leaders(self) -> dict[str, str]:
        return _by_name({row.key: row.name for row in sorted(self.standing(Leader), key=lambda row: -row.rank)})

    @cached_property
    def units(self) -> list[UnitRow]:
        return [UnitRow.model_validate(unit, from_attributes=True) for unit in self.standing(Unit)]

    @cached_property
    def options(self) -> dict[str, Option]:
        return {option.key: option for option in self.standing(Option)}

    def name(self, key: str) -> str:
        return self.countries.get(key) or key.replace("-", " ").capitalize()

    def told(self, when: str) -> str:
        """A row's condition, in the words of its option."""
        key, _, values = when.lower().partition("=")
        option = self.options.get(key)
        if not option:
            return "An option that is no longer there" if when else ""
        labels = [label for value, label in option.labels.items() if str(value).lower() in values.split("|")]
        return f"{option.label}: {' or '.join(labels)}"


def _by_name(names: dict[str, str]) -> dict[str, str]:
    return dict(sorted(names.items(), key=lambda pair: pair[1].casefold()))


def _is_exception(other: Part, to: Part) -> bool:
    """Whether it holds only under an option or between dates, where the other row holds always."""
    if condition(to) or (isinstance(to, Row) and to.dropped):
        return False
    if isinstance(to, Corps) and isinstance(other, Corps) and not (to.first or to.last):
        return (other.owner, other.kind) == (to.owner, to.kind) and bool(other.first or other.last or other.when)
    return bool(identity(to)) and identity(other) == identity(to) and bool(condition(other))
