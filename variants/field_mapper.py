"""Maps a declared type to a form field, for commands, calculators and the settings of rules alike."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from decimal import Decimal
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from django import forms

from eia_campaign.engine.commands import Choice


def bare(declared: Any) -> Any:
    """Strips `Annotated` and `| None` from a type."""
    if get_origin(declared) is Annotated:
        return bare(get_args(declared)[0])
    if get_origin(declared) in (Union, UnionType):
        return bare(next(part for part in get_args(declared) if part is not NoneType))
    return declared


def item_of(declared: Any) -> Any:
    """Gives the type of the items of a list, a tuple or a set, or None for any other type."""
    kind = bare(declared)
    return bare(get_args(kind)[0]) if get_origin(kind) in (list, tuple, frozenset) else None


def label_for(key: object) -> str:
    return str(key).replace("_", " ").capitalize()


def labels_for(keys: Iterable[object]) -> dict[str, str]:
    return {str(key): label_for(key) for key in keys}


class FieldMapper(ABC):
    """Chooses the field for a type. A subclass says how choices are offered, and which notations are typed."""

    def field_for(self, declared: Any, choices: list[Choice] | None, **options: Any) -> forms.Field:
        """Makes the field. Without `choices`, a `Literal` offers its own values."""
        item = item_of(declared)
        kind = item or bare(declared)
        if choices is None and get_origin(kind) is Literal:
            choices = [Choice(str(key), self.label(key)) for key in get_args(kind)]
        if item and choices is not None:
            return self.several_of(choices, **options)
        if item:
            return self.typed_list(item, **options)
        if choices is not None:
            return self.one_of(choices, **options)
        if kind is bool:
            options["required"] = False  # or the box would have to be ticked
            return forms.BooleanField(**options)
        if kind is int:
            return forms.IntegerField(**options, **self.limits(kind))
        if kind is Decimal:
            return forms.DecimalField(**options, **self.limits(kind))
        return self.typed(kind, **options)

    def label(self, key: Any) -> str:
        """Names one value of a `Literal`."""
        return label_for(key)

    def limits(self, kind: type) -> dict[str, Any]:
        """Gives the options that bound a number's field."""
        return {}

    @abstractmethod
    def one_of(self, choices: list[Choice], **options: Any) -> forms.Field: ...

    @abstractmethod
    def several_of(self, choices: list[Choice], **options: Any) -> forms.Field: ...

    @abstractmethod
    def typed(self, kind: Any, **options: Any) -> forms.Field:
        """Makes the field for a value that is typed as text."""

    @abstractmethod
    def typed_list(self, item: Any, **options: Any) -> forms.Field:
        """Makes the field for a list that is typed as text."""
