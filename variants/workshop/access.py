"""A draft is its owner's alone. To anyone else it does not exist."""

from django.contrib.auth.models import AbstractBaseUser, AnonymousUser

from eia_campaign.engine.refusals import NotFound
from variants.models import Layer


def own_draft(account: AbstractBaseUser | AnonymousUser, layer_id: int) -> Layer:
    draft = Layer.objects.visible_to(account).filter(pk=layer_id, published=False).first()
    if not draft:
        raise NotFound("There is no such draft of yours. A published version cannot be changed: copy it first.")
    return draft


def visible(account: AbstractBaseUser | AnonymousUser, layer_id: int) -> Layer:
    layer = Layer.objects.visible_to(account).filter(pk=layer_id).first()
    if not layer:
        raise NotFound("There is no such variant.")
    return layer
