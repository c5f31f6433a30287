"""The form field for one plain setting of a rule, or a list of them, by its declared type."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Literal, get_args, get_origin

from django import forms

from eia_campaign.engine.month import NAMES, Month
from eia_campaign.rules.base.combat.tactics import TACTICS
from eia_campaign.rules.empires import notation
from eia_campaign.rules.empires.figures import Figure as FigureRow
from eia_campaign.rules.empires.settings import Setting
from eia_campaign.rules.empires.track import ZONES
from eia_campaign.rules.empires.units import UNITS
from variants.models import Figure, Rule
from variants.workshop.bench import Bench
from variants.workshop.forms import fields

LARGEST = 1000
WORDS = ("word", "terrain", "short name")


@dataclass(frozen=True)
class SettingField:
    field: forms.Field
    initial: object
    stored: Callable[[Any], Any] = lambda value: value


def _spaced(keys: Any) -> dict[str, str]:
    return {str(key): str(key).replace("_", " ").capitalize() for key in keys}


def names_of(kind: str, bench: Bench) -> Mapping[str, str] | None:
    def phases() -> dict[str, str]:
        rows = [row for row in bench.standing(Rule) if row.rule == "base.months"]
        return _spaced(phase["key"] for row in rows for phase in row.settings.get("phases", ()))

    lists: dict[str, Callable[[], Mapping[str, str]]] = {
        "power": lambda: bench.powers,
        "minor": lambda: bench.minors,
        "leader": lambda: bench.leaders,
        "phase": phases,
        "points": lambda: {row.key: row.label for row in bench.standing(Figure) if row.key.startswith("pp.")},
        "month": lambda: {str(number): name for number, name in enumerate(NAMES, 1)},
        "tactic": lambda: _spaced(tactic for side in TACTICS.values() for tactic in side),
        "zone": lambda: _spaced(ZONES),
        "unit": lambda: _spaced(UNITS) | {unit.key: unit.name for unit in bench.units},
        "seniority": lambda: _spaced("ABCD"),
        "list": lambda: _spaced(("primary", "secondary", "tertiary")),
        "lists": lambda: {"B": "B", "C": "C", "BC": "B and C"},
    }
    return lists[kind]() if kind in lists else None


def plain_setting(declared: Any, value: Any, words: Setting, bench: Bench) -> SettingField:
    if get_origin(declared) in (tuple, frozenset, list):
        return _several(get_args(declared)[0], list(value or ()), words, bench)
    names = _spaced(get_args(declared)) if get_origin(declared) is Literal else names_of(words.names, bench)
    text = "" if value is None else str(value)
    if names is not None:
        return SettingField(fields.Pick(names, text, "Not set"), text, int if declared is int else str)
    if declared is bool:
        return SettingField(forms.BooleanField(), bool(value))
    if declared is int:
        return SettingField(forms.IntegerField(min_value=words.least, max_value=LARGEST), text)
    if declared is Decimal:
        return SettingField(forms.DecimalField(min_value=words.least, max_value=LARGEST, decimal_places=1), text, float)
    if declared is Month:
        return SettingField(fields.month_field(bench.span, "", "Such as July 1806."), fields.written_month(text))
    readers: dict[str, Callable[[str], object]] = {
        "size": notation.read_size,
        "table": FigureRow(key="", label=words.label, shape="table", source="", trust="entered").read,
        **dict.fromkeys(WORDS, lambda typed: "_".join(typed.lower().split())),
    }
    shown = text.replace("_", " ") if words.names in WORDS else text
    return SettingField(fields.Written(readers.get(words.names, str), max_length=150), shown)


def _several(item: Any, held: list[Any], words: Setting, bench: Bench) -> SettingField:
    texts = [str(each) for each in held]
    names = _spaced(get_args(item)) if get_origin(item) is Literal else names_of(words.names, bench)
    if names is not None:

        def in_the_same_order(picked: list[str]) -> list[Any]:
            ordered = [each for each in texts if each in picked] + [each for each in picked if each not in texts]
            return [int(each) for each in ordered] if item is int else list(ordered)

        return SettingField(fields.PickMany(names, texts), texts, in_the_same_order)
    if words.names == "order":
        powers = fields.with_strays(bench.powers, texts)
        field = fields.Written(lambda text: fields.keys_of(text, powers, "the powers"))
        return SettingField(field, ", ".join(powers[key] for key in texts), list)
    if item is int:

        def numbers(text: str) -> list[int]:
            cells = re.split("[ ,]+", text.strip(", "))
            if not all(re.fullmatch("-?[0-9]{1,3}", cell) and int(cell) >= words.least for cell in cells):
                raise ValueError(f"Write whole numbers from {words.least} up, with commas between.")
            return [int(cell) for cell in cells]

        return SettingField(fields.Written(numbers, help_text="With commas between."), ", ".join(texts), list)
    return SettingField(fields.lines_field("", "One to a line."), "\n".join(texts), list)
