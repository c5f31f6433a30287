"""Which layers someone may check, compare, print or export: every published version, and his own drafts."""

from django.contrib.auth.models import AbstractBaseUser, AnonymousUser

from eia_campaign.engine.refusals import Malformed, NotFound
from variants.compiling.compiler import layers_for
from variants.models import Layer


def visible(account: AbstractBaseUser | AnonymousUser, layer_id: int | str) -> Layer:
    could_be_an_id = str(layer_id).isdecimal() and len(str(layer_id)) < 10
    number = int(layer_id) if could_be_an_id else 0
    layer = Layer.objects.visible_to(account).filter(pk=number).first()
    if not layer:
        raise NotFound("There is no such variant, or it is someone else's draft.")
    return layer


def predecessor(account: AbstractBaseUser | AnonymousUser, layer: Layer) -> Layer | None:
    """Finds the version before this one, or else the shipped layer that it seems to be a copy of."""
    others = Layer.objects.visible_to(account).filter(published=True).order_by("-version")
    shipped = (each for each in others.exclude(fixture_digest="") if layer.slug.startswith(f"our-{each.slug}"))
    return others.filter(slug=layer.slug, version__lt=layer.version).first() or next(shipped, None)


def together(layer: Layer, partner: Layer | None) -> list[Layer]:
    """Stacks a layer alone, or a variant and a set of house rules, or two such sets."""
    if partner is None:
        return layers_for(layer)
    if partner.pk == layer.pk or Layer.Kind.HOUSE_RULES not in (layer.kind, partner.kind):
        raise Malformed("Check a variant together with a set of house rules, or two sets together.", field="with")
    if Layer.Kind.BASE in (layer.kind, partner.kind):
        return layers_for(partner if layer.kind == Layer.Kind.BASE else layer)
    if layer.kind == partner.kind:
        return [*layers_for(partner), layer]
    return layers_for(partner, layer) if layer.kind == Layer.Kind.VARIANT else layers_for(layer, partner)
