"""Drafts in few words."""

from tests.driver import account
from variants.models import PARTS, Layer, Leader, Start


def shipped(slug):
    return Layer.objects.current().get(slug=slug)


def add(layer, model, **cells):
    return model.objects.create(layer=layer, **{"source": "Ours §1", **cells})


def empty(kind="variant", owner="gm", **heading):
    slug = f"our-test-{Layer.objects.count()}"
    return Layer.objects.create(**{"slug": slug, "name": "Ours", "kind": kind, "owner": account(owner), **heading})


def duel():
    """The least that plays: two powers for half a year."""
    layer = empty(start="1805-01", end="1805-06")
    for power in ("france", "austria"):
        add(layer, Start, power=power, status=25, money=10)
    add(layer, Leader, key="ney", name="Ney", power="france", ratings="2.4.1.B")
    return layer


def copy(layer):
    draft = empty(**{name: getattr(layer, name) for name in ("kind", "name", "summary", "credit", "start", "end")})
    for model in PARTS:
        rows = list(model.objects.filter(layer=layer))
        for row in rows:
            row.pk = None
            row.layer = draft
        model.objects.bulk_create(rows)
    return draft
