"""Editing copies a layer to a draft. Publishing freezes the draft as a version."""

from typing import TypeAlias

from django.contrib.auth.models import AbstractBaseUser, AnonymousUser
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Max
from django.utils.text import slugify

from eia_campaign.engine.refusals import Malformed, NotYours
from variants.checking import check
from variants.compiling.compiler import layers_for
from variants.keys import first_free
from variants.models import Layer
from variants.registry import part_models

Account: TypeAlias = AbstractBaseUser | AnonymousUser
MOST_DRAFTS = 50


def next_version(slug: str) -> int:
    return (Layer.objects.filter(slug=slug).aggregate(last=Max("version"))["last"] or 0) + 1


def free_slug(name: str) -> str:
    """Makes a slug that no layer has. It starts with “our”, so that no later release can ship one that replaces it."""
    words = slugify(name).removeprefix("our-")[:40].strip("-")
    stem = f"our-{words or 'rules'}"
    taken = set(Layer.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
    return first_free(stem, taken)


def start_draft(owner: Account | None, name: str, kind: str, slug: str = "", **heading: str) -> Layer:
    if owner and Layer.objects.filter(owner=owner.pk, published=False).count() >= MOST_DRAFTS:
        raise Malformed(f"An account can keep {MOST_DRAFTS} drafts. Publish or delete one first.")
    slug = slug or free_slug(name)
    return Layer.objects.create(
        slug=slug, version=next_version(slug), name=name, kind=kind, owner_id=owner.pk if owner else None, **heading
    )


def copy_as_draft(layer: Layer, owner: Account | None = None, name: str = "") -> Layer:
    """Copies a layer under a slug of its own, so that the copy never supersedes the original."""
    return _copy(layer, owner, name or f"{layer.name} (our version)"[:150], free_slug(name or layer.slug))


def revise(layer: Layer, owner: Account) -> Layer:
    """Starts the draft of a layer's next version, or finds the one that is already begun."""
    _must_own(layer, owner)
    begun = Layer.objects.filter(slug=layer.slug, owner=owner.pk, published=False).first()
    return begun or _copy(layer, owner, layer.name, layer.slug)


@transaction.atomic
def _copy(layer: Layer, owner: Account | None, name: str, slug: str) -> Layer:
    kind = Layer.Kind.HOUSE_RULES if layer.kind == Layer.Kind.BASE else layer.kind
    heading = {field: getattr(layer, field) for field in ("summary", "credit", "start", "end")}
    draft = start_draft(owner, name, kind, slug, **heading)
    for model in part_models():
        copies = list(model._default_manager.filter(layer=layer))
        for part in copies:
            part.pk = None
            part.layer = draft
        model._default_manager.bulk_create(copies)
    return draft


def publish(draft: Layer) -> None:
    """Freezes a draft as a version, unless the checker finds something wrong in it."""
    if draft.kind == Layer.Kind.VARIANT and not (draft.start and draft.end):
        raise ValidationError("A variant needs a first and a last month.")
    wrong = [finding.text for finding in check(layers_for(draft)) if finding.level == "wrong"]
    if wrong:
        raise ValidationError(wrong)
    if Layer.objects.filter(slug=draft.slug, published=True, version__gt=draft.version).exists():
        draft.version = next_version(draft.slug)
    draft.published = True
    draft.save(update_fields=["published", "version"])


def withdraw(layer: Layer, owner: Account, *, withdrawn: bool = True) -> None:
    _must_own(layer, owner)
    if not layer.published:
        raise Malformed("Only a published version can be withdrawn. A draft is private already.")
    layer.withdrawn = withdrawn
    layer.save(update_fields=["withdrawn"])


@transaction.atomic
def delete(layer: Layer, owner: Account) -> None:
    _must_own(layer, owner)
    if not layer.published:
        layer.delete()
        return
    for model in part_models():
        model._default_manager.filter(layer=layer).delete()
    Layer.objects.filter(pk=layer.pk).update(deleted=True, withdrawn=True, summary="", credit="")


def _must_own(layer: Layer, account: Account) -> None:
    if layer.owner_id is None or layer.owner_id != account.pk:
        raise NotYours("Only its maker can do this. You can make a copy of your own.")
