"""A table that is only half added is pointed out. tests/hosting/test_adding_a_variant_table.py adds a whole one."""

import pytest
from django.core.checks import run_checks
from django.core.exceptions import ImproperlyConfigured

from variants import registry
from variants.models import Hulk
from variants.registry import Table, register


def test_a_model_that_is_not_declared_is_warned_of(monkeypatch):
    assert [each for each in run_checks() if each.id == "variants.W001"] == []

    monkeypatch.setattr(registry, "ORIGINAL_TABLES", ())
    monkeypatch.setattr(registry, "TABLES", {name: each for name, each in registry.TABLES.items() if name != "hulks"})

    assert [each.obj for each in run_checks() if each.id == "variants.W001"] == [Hulk]


@pytest.mark.parametrize(
    ("name", "fault"),
    [("hulks", "Two tables"), ("nowhere", "LaterTable"), ("layers", "LaterTable")],
    ids=["its name is taken", "the rulebook lacks it", "it would be written while empty"],
)
def test_a_declaration_that_cannot_work_is_refused(monkeypatch, name, fault):
    monkeypatch.setattr(Hulk, "table", name)

    with pytest.raises(ImproperlyConfigured, match=fault):
        register(Table(Hulk, "Wrecks"))
