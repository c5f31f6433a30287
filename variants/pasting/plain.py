"""The reader of a table that declares none: its heads are the columns' labels, and a cell is read by its type."""

from functools import cache
from typing import Any

import pydantic
from django.core.exceptions import ValidationError
from django.db import models

from eia_campaign.engine.refusals import Malformed
from eia_campaign.rules.empires.figures import Sourced
from eia_campaign.rules.empires.notation.text import quoted, words_of
from variants.columns import Column, columns_of, is_keyed_by_name
from variants.models import Row
from variants.reading.cells import Cells, amount, is_nothing, whole
from variants.reading.kinds import Kind
from variants.reading.names import key_for
from variants.reading.rows import Understood


@cache
def plain_kind(model: type[Row]) -> Kind:
    columns = columns_of(model)
    heads = tuple(_head(column) for column in columns)
    required = tuple(_head(column) for column in columns if column.is_required)
    return Kind(
        model.table,
        {_head(column): f"{words_of(column.label)}, {words_of(column.name)}" for column in columns},
        needed=(required or heads[:1],),
        example=", ".join(column.label for column in columns),
        usual=heads,
        telltale=heads[0],
        tells=lambda text: False,  # no cell gives a row away, so the table must have heads
        reader=lambda: PlainReader(model),
        identity=model.identity or tuple(column.name for column in columns),
        optional={column.name: (_head(column),) for column in columns if not column.is_required},
        months=tuple(_head(column) for column in columns if column.is_month),
    )


def _head(column: Column) -> str:
    """Names a column as the reader's messages do."""
    return column.label.lower()


class PlainReader:
    def __init__(self, model: type[Row]) -> None:
        self.model = model
        self.columns = columns_of(model)
        fields: dict[str, Any] = {
            name: (field.annotation, field)
            for name, field in model.record.model_fields.items()
            if name not in Sourced.model_fields
        }
        self.understood = pydantic.create_model(model.__name__, __base__=Understood, **fields)

    def __call__(self, cells: Cells) -> Understood:
        values = {}
        for column in self.columns:
            head = _head(column)
            text = cells.needed(head) if column.is_required else cells[head]
            if column.is_required or not is_nothing(text):
                values[column.name] = _checked(column, _value(column, cells))
        if is_keyed_by_name(self.model):
            values["key"] = key_for(values["name"])
        row = self.model(source="A pasted table", **values)
        try:
            row.clean()
        except ValidationError as error:
            raise Malformed(" ".join(error.messages)) from None
        return self.understood.model_validate(row.compiled(), from_attributes=True)


def _value(column: Column, cells: Cells) -> object:
    """Reads a cell into the value that the model stores."""
    head = _head(column)
    text = cells[head]
    if column.name == "power":
        return cells.names.power(text)
    if column.name == "minor":
        return cells.names.minor(text)
    if column.name == "owner":
        return cells.names.country(text)
    if column.is_month:
        month = cells.month(head, closing=column.name == "last")
        return str(month) if month else ""
    for value, label in column.stored.flatchoices:
        if text.casefold() == str(label).casefold():
            return value
    if isinstance(column.stored, models.BooleanField):
        return cells.yes_or_no(head)
    if isinstance(column.stored, models.IntegerField):
        return whole(text, head)
    if isinstance(column.stored, models.DecimalField):
        return amount(text, head).normalize()
    return text


def _checked(column: Column, value: object) -> Any:
    try:
        return column.stored.clean(value, None)
    except ValidationError as error:
        raise Malformed(f"The {_head(column)} cannot be {quoted(str(value))}. {' '.join(error.messages)}") from None
