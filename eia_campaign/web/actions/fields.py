"""Turns a command's declared fields into form fields. They only convert: the declaration validates."""

from collections.abc import Iterable
from datetime import datetime
from decimal import Decimal
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from django import forms
from pydantic.fields import FieldInfo

from eia_campaign.engine.commands import MULTILINE, Choice, Labels
from eia_campaign.rules.empires.notation.force_lines import FORCE_LINE

BLANK = ("", "—")
AS_TYPED = {"autocapitalize": "off", "spellcheck": "false"}


def _bare(annotation: Any) -> Any:
    """Without `Annotated` and `| None`."""
    if get_origin(annotation) is Annotated:
        return _bare(get_args(annotation)[0])
    if get_origin(annotation) in (Union, UnionType):
        return _bare(next(part for part in get_args(annotation) if part is not NoneType))
    return annotation


def _grouped(choices: Iterable[Choice]) -> list[Any]:
    groups: dict[str, list[tuple[str, str]]] = {}
    for choice in choices:
        groups.setdefault(choice.group, []).append((choice.key, choice.label))
    if len(groups) == 1:
        return next(iter(groups.values()))
    loose = groups.pop("", [])
    return [*groups.items(), *loose]


class SeveralField(forms.MultipleChoiceField):
    widget = forms.CheckboxSelectMultiple

    def valid_value(self, value: object) -> bool:
        return True


class NumberForEachWidget(forms.MultiWidget):
    template_name = "parts/number_for_each.html"

    def __init__(self, choices: list[Choice]) -> None:
        super().__init__({choice.key: forms.NumberInput({"aria-label": choice.label}) for choice in choices})
        self.keys = [choice.key for choice in choices]

    def decompress(self, value: dict[str, int] | None) -> list[Any]:
        return [(value or {}).get(key) for key in self.keys]


class NumberForEachField(forms.MultiValueField):
    def __init__(self, choices: list[Choice], **options: Any) -> None:
        self.keys = [choice.key for choice in choices]
        numbers = [forms.IntegerField(required=False) for _ in choices]
        super().__init__(numbers, widget=NumberForEachWidget(choices), require_all_fields=False, **options)

    def compress(self, data_list: list[int | None]) -> dict[str, int]:
        return {key: number for key, number in zip(self.keys, data_list, strict=False) if number is not None}


class ForcesWidget(NumberForEachWidget):
    template_name = "parts/forces.html"

    def __init__(self, choices: list[Choice]) -> None:
        super().__init__(choices)
        self.widgets = [*self.widgets, forms.TextInput(AS_TYPED)]
        self.widgets_names = [f"_{key}" for key in (*self.keys, "line")]

    def decompress(self, value: dict[str, int] | str | None) -> list[Any]:
        return [*super().decompress(None), value] if isinstance(value, str) else [*super().decompress(value), None]


class ForcesField(forms.MultiValueField):
    """A number for each unit, or one line such as 21i, 6c, which the command reads."""

    def __init__(self, choices: list[Choice], **options: Any) -> None:
        self.keys = [choice.key for choice in choices]
        boxes = [*(forms.IntegerField(required=False) for _ in choices), forms.CharField(required=False)]
        super().__init__(boxes, widget=ForcesWidget(choices), require_all_fields=False, **options)

    def compress(self, data_list: list[Any]) -> dict[str, int] | str:
        *numbers, line = data_list or [""]
        return line or {key: number for key, number in zip(self.keys, numbers, strict=False) if number is not None}


class LinesField(forms.CharField):
    """A list of {id, text}, typed one to a line. Nobody is asked for an id."""

    widget = forms.Textarea({"rows": 7})

    def clean(self, value: Any) -> list[dict[str, str]]:
        lines = dict.fromkeys(filter(None, map(str.strip, super().clean(value).splitlines())))
        return [{"id": str(number), "text": line} for number, line in enumerate(lines, 1)]


def form_field(name: str, declared: FieldInfo, choices: list[Choice] | None) -> forms.Field:
    kind = _bare(declared.annotation)
    options: dict[str, Any] = {
        "label": declared.title or name.rpartition(".")[2].replace("_", " ").capitalize(),
        "help_text": declared.description or "",
        "required": declared.is_required(),
        "initial": None if declared.is_required() else declared.default,
    }
    if get_origin(kind) is Literal and choices is None:
        words = next((mark.words for mark in declared.metadata if isinstance(mark, Labels)), {})
        choices = [Choice(key, words.get(key, key.replace("_", " ").capitalize())) for key in get_args(kind)]
    if choices is not None and get_origin(kind) is list:
        return SeveralField(choices=_grouped(choices), **options)
    if choices is not None and get_origin(kind) is dict:
        return (ForcesField if FORCE_LINE in declared.metadata else NumberForEachField)(choices, **options)
    if FORCE_LINE in declared.metadata:
        return forms.CharField(widget=forms.TextInput(AS_TYPED), **options)
    if get_origin(kind) is list:
        return LinesField(**options)
    if choices is not None:
        settled = options["initial"] or (options["required"] and len(choices) == 1)
        return forms.CharField(
            widget=forms.Select(choices=[*([] if settled else [BLANK]), *_grouped(choices)]), **options
        )
    if kind is bool:
        options["required"] = False
        return forms.BooleanField(**options)
    if kind is int:
        return forms.IntegerField(**options)
    if kind is datetime:  # as text, since Django's own field would read it in the site's time zone
        return forms.CharField(widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"), **options)
    if kind is Decimal:
        return forms.DecimalField(**options)
    if MULTILINE in declared.metadata:
        return forms.CharField(widget=forms.Textarea({"rows": 6}), **options)
    return forms.CharField(**options)
