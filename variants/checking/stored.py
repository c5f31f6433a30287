"""Checks of the rows as they are stored, before any layer has won over another."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from itertools import combinations
from typing import Self

from django.core.exceptions import ValidationError

from eia_campaign.engine.month import Month
from eia_campaign.engine.words import counted, listed
from eia_campaign.rules.empires.figures import Sourced
from variants.checking.findings import Finding, odd, wrong
from variants.compiling.compiler import Sources
from variants.compiling.estimates import OPTION as ESTIMATES
from variants.models import Figure, Layer, Option, OwnRule, Power, Row, Rule, Start, Term

LONGEST_YEARS, MOST_CHOICES = 100, 300


def option_faults(option: Option) -> Iterator[str]:
    choices = option.choices
    if not isinstance(choices, list) or not all(
        isinstance(pair, list) and len(pair) == 2 and all(isinstance(each, str) for each in pair) for pair in choices
    ):
        yield "Each of its choices needs a value and a label."
    elif option.default not in (option.labels if choices else ("true", "false")):
        yield f"Its default, “{option.default}”, is not one of its choices."


def _faults(row: Row) -> list[str]:
    try:
        row.clean()
    except ValidationError as error:
        return error.messages
    return []


def _subject(row: Row) -> str:
    """What a row is about. Peace terms such as C.10 and C.10.a go by one number."""
    if isinstance(row, Term):
        return ".".join(row.key.split(".")[:2])
    return "/".join(str(getattr(row, name)) for name in row.identity)


def _called(row: Row) -> str:
    return getattr(row, "name", "") or getattr(row, "label", "") or _subject(row) or str(row)


@dataclass(frozen=True)
class Stack:
    """Two stacks are equal if everything in them is, so a check can be remembered until something changes."""

    digest: str
    sources: Sources = field(compare=False)
    layers: Sequence[Layer] = field(compare=False)
    rows: list[Row] = field(compare=False)
    offered: list[Option] = field(compare=False)

    @classmethod
    def of(cls, layers: Sequence[Layer]) -> Self:
        sources = Sources(layers)
        rows = [row for table in sources.rows.values() for row in table]
        cells = [
            (each._meta.label, [getattr(each, column.attname) for column in each._meta.fields])
            for each in (*layers, *sources.options, *rows)
        ]
        return cls(sha256(ascii(cells).encode()).hexdigest(), sources, layers, rows, sources.options)

    @cached_property
    def layer(self) -> dict[int, Layer]:
        return {layer.pk: layer for layer in self.layers}

    @cached_property
    def options(self) -> dict[str, Option]:
        return {option.key: option for option in self.offered}

    @cached_property
    def inherited(self) -> dict[type[Sourced], list[Sourced]]:
        records: dict[type[Sourced], list[Sourced]] = {}
        for row in self.rows:
            if self._in_base(row) and not row.dropped:
                records.setdefault(row.record, []).append(self.sources.record(row))
        return records

    @cached_property
    def optional_rules(self) -> frozenset[str]:
        return frozenset(row.rule for row in self.rows if isinstance(row, Rule) and row.when)

    def changes_rules(self, options: Iterable[str]) -> bool:
        rules = [row for row in self.rows if isinstance(row, Rule | OwnRule)]
        return any(key.lower() in f"{row.when} {self._settings(row)}".lower() for key in options for row in rules)

    def unreadable(self) -> Iterator[Finding]:
        yield from self._dates()
        if sum(len(each.choices or [1]) for each in self.offered if isinstance(each.choices, list)) > MOST_CHOICES:
            yield wrong("options", f"The options can have at most {MOST_CHOICES} choices and switches in all.")
        for option in self.offered:
            yield from (wrong("options", f"“{option.label}”: {fault}") for fault in option_faults(option))
        for row in self.rows:
            for fault in () if row.dropped else _faults(row):
                yield wrong(row.table, f"The row for “{_called(row)}” cannot be used. {fault}")

    def oddities(self) -> Iterator[Finding]:
        yield from self._conditions()
        yield from self._idle_options()
        yield from self._defined_twice()
        yield from self._left_out()
        yield from self._figures_taken_out()

    def _in_base(self, part: Row | Option) -> bool:
        return self.layer[part.layer_id].kind == Layer.Kind.BASE

    def _dates(self) -> Iterator[Finding]:
        for layer in self.layers:
            if layer.kind != Layer.Kind.VARIANT and not (layer.start or layer.end):
                continue
            try:
                start, end = Month.parse(layer.start), Month.parse(layer.end)
            except ValueError:
                yield wrong("about", f"{layer.name} needs a first and a last month.")
                continue
            if end < start:
                yield wrong("about", f"{layer.name} ends in {end.name}, before it starts in {start.name}.")
            elif end - start >= LONGEST_YEARS * 12:
                yield wrong("about", f"{layer.name} runs for more than {LONGEST_YEARS} years. Check its dates.")

    def _left_out(self) -> Iterator[Finding]:
        """The compiler passes over what belongs to a power with no start, which may be a slip."""
        playing = {row.power: not row.dropped for row in self.rows if isinstance(row, Start)}
        names = {row.key: row.name for row in self.rows if isinstance(row, Power) and not playing.get(row.key)}
        counts = Counter(
            (row.table, key)
            for row in self.rows
            if not (row.dropped or self._in_base(row) or isinstance(row, Start))
            for key in (getattr(row, name, "") for name in ("power", "owner"))
            if key in names
        )
        for (table, key), count in counts.items():
            yield odd(table, f"{names[key]} has no start, so the game leaves out its {counted(count, 'row')} here.")

    def _figures_taken_out(self) -> Iterator[Finding]:
        figures = [row for row in self.rows if isinstance(row, Figure)]
        usual = {row.key: row.label for row in figures if self._in_base(row)}
        for key, row in {row.key: row for row in figures}.items():
            if row.dropped and key in usual:
                text = f"“{usual[key]}” has been taken out, but the rules need it. Put it back, or mark it unknown."
                yield wrong("figures", text)

    def _conditions(self) -> Iterator[Finding]:
        offered = {key.lower(): option for key, option in self.options.items()}
        for row in self.rows:
            key, _, values = row.when.lower().partition("=")
            tied = f"The row for “{_called(row)}” is tied to"
            if key and key not in offered:
                yield odd(row.table, f"{tied} the option “{key}”, which nothing offers, so it never applies.")
            elif key:
                choices = [str(value).lower() for value in offered[key].labels]
                for value in values.split("|"):
                    if value not in choices:
                        option = f"“{offered[key].label}”, whose choices are {listed(choices)}"
                        yield odd(row.table, f"{tied} the choice “{value}” of {option}.")

    def _idle_options(self) -> Iterator[Finding]:
        used = {row.when.lower().partition("=")[0] for row in self.rows}
        used |= {str(value).lower()[1:] for row in self.rows for value in self._settings(row) if str(value)[:1] == "$"}
        for key, option in self.options.items():
            if key.lower() not in used and key != ESTIMATES:  # that one is read as a campaign starts
                yield odd("options", f"No row or rule depends on the option “{option.label}”, so it does nothing.")

    @staticmethod
    def _settings(row: Row) -> list[object]:
        settings = getattr(row, "settings", None)
        return list(settings.values()) if isinstance(settings, dict) else []

    def _defined_twice(self) -> Iterator[Finding]:
        """Taking the place of the base game's row is what a layer is for, so that is passed over."""
        alike: dict[tuple[str, str], dict[int, list[Row]]] = {}
        for row in self.rows:
            if row.identity and not row.dropped and not self._in_base(row):
                alike.setdefault((row.table, _subject(row)), {}).setdefault(row.layer_id, []).append(row)
        for (table, subject), by_layer in alike.items():
            for layer_id, rows in by_layer.items():
                if len({(row.when, *(getattr(row, name) for name in row.identity)) for row in rows}) < len(rows):
                    twice = f"{self.layer[layer_id].name} has more than one row for “{_called(rows[-1])}”"
                    yield odd(table, f"{twice}. Only the last counts.")
            for earlier, later in combinations(by_layer.values(), 2):
                yield odd(table, self._clash(subject, earlier, later))
        for one, other in combinations((each for each in self.offered if not self._in_base(each)), 2):
            if one.key == other.key:
                yield odd("options", f"“{one.label}” and “{other.label}” are one option, and only the second is asked.")

    def _clash(self, subject: str, earlier: list[Row], later: list[Row]) -> str:
        first, second = (self.layer[rows[0].layer_id].name for rows in (earlier, later))
        if not isinstance(later[0], Term):
            return f"{first} and {second} both define “{_called(later[0])}”. The row of {second} wins."
        keys = [{term.key: term.name for term in rows if isinstance(term, Term)} for rows in (earlier, later)]
        terms = listed(f"{key} “{name}”" for each in keys for key, name in each.items())
        outcome = (
            f"That of {second} wins" if keys[0].keys() & keys[1].keys() else "They stay apart, and each can be picked"
        )
        return f"{first} and {second} both define a peace term {subject}: {terms}. {outcome}."
