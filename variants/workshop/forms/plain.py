"""The form of a table that declares none: a field for each column."""

from functools import cache
from typing import Any

from django import forms

from variants.columns import Column, columns_of, is_keyed_by_name
from variants.models import Row
from variants.workshop.forms.base import PartForm


class PlainForm(PartForm):
    """Offers countries by name, and reads months as people write them."""

    def prepare(self) -> None:
        for column in columns_of(type(self.instance)):
            if column.is_country:
                self._pick_country(column)
            elif column.is_month:
                self.month(column.name, column.label, str(column.stored.help_text) or "Such as Aug 1797.")
                self.fields[column.name].required = column.is_required

    def _pick_country(self, column: Column) -> None:
        offered = {"power": self.bench.powers, "minor": self.bench.minors, "owner": self.bench.countries}
        nothing = "" if column.is_required else "Not stated"
        self.pick(column.name, offered[column.name], column.label, nothing, str(column.stored.help_text))

    def complete(self, data: dict[str, Any]) -> None:
        if is_keyed_by_name(type(self.instance)):
            self.key_from(data["name"])


@cache
def plain_form(model: type[Row]) -> type[forms.ModelForm[Any]]:
    return forms.modelform_factory(model, form=PlainForm, fields=[column.name for column in columns_of(model)])
