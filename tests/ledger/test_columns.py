import pytest
from django.apps import apps
from django.db import models

from variants.models import Layer

# Neither by length nor by the alphabet, which are the two orders that a database might impose.
WRITTEN = {"ships": {"zebra": 1, "ox": 2, "antelope": 3}, "infantry": 20, "guard": 10}
KEYED = [
    field
    for model in apps.get_models()
    for field in model._meta.fields
    if isinstance(field, models.JSONField) and field.default is dict
]


@pytest.mark.parametrize("field", KEYED, ids=str)
def test_keys_come_back_in_the_order_written(game, field):
    rows = field.model._base_manager
    if not rows.exists():
        rows.create(layer=Layer.objects.first())
    row = rows.filter(pk=rows.first().pk)
    before = row.values_list(field.name, flat=True).get()

    row.update(**{field.name: WRITTEN})
    assert repr(row.values_list(field.name, flat=True).get()) == repr(WRITTEN)
    row.update(**{field.name: before})
