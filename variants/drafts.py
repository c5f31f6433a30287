"""Editing copies a layer to a draft. Publishing freezes the draft as a version."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Max

from eia_campaign.engine.refusals import Refusal
from eia_campaign.engine.state import State
from eia_campaign.engine.turn import Context
from eia_campaign.rules.empires.game import EmpiresInArms
from variants.compiler import compile_rulebook
from variants.models import PARTS, Layer


def next_version(slug: str) -> int:
    return (Layer.objects.filter(slug=slug).aggregate(last=Max("version"))["last"] or 0) + 1


@transaction.atomic
def copy_as_draft(layer: Layer) -> Layer:
    """A copy of a shipped layer gets a name of its own, so that a later release cannot supersede it."""
    slug = f"our-{layer.slug}"[:50] if layer.fixture_digest else layer.slug
    draft = Layer.objects.create(
        slug=slug,
        version=next_version(slug),
        name=f"{layer.name} (our version)"[:150] if layer.fixture_digest else layer.name,
        kind=Layer.Kind.HOUSE_RULES if layer.kind == Layer.Kind.BASE else layer.kind,
        **{name: getattr(layer, name) for name in ("summary", "credit", "start", "end")},
    )
    for model in PARTS:
        copies = list(model._default_manager.filter(layer=layer))
        for part in copies:
            part.pk, part.layer = None, draft
        model._default_manager.bulk_create(copies)
    return draft


def publish(draft: Layer) -> None:
    """Refuses a draft with which no campaign could open."""
    current = Layer.objects.current()
    under = [current.get(slug="base")]
    if draft.kind != Layer.Kind.VARIANT:
        under += current.filter(kind=Layer.Kind.VARIANT)[:1]
    elif not (draft.start and draft.end):
        raise ValidationError("A variant needs a first and a last month.")
    try:
        game = EmpiresInArms(compile_rulebook([*under, draft]).model_dump(mode="json"))
        turn = game.turn(State(), Context())
        turn.cut(game.open(turn, None))
        turn.coming_up(game.rulebook.end - game.rulebook.start)
    except KeyError as missing:
        raise ValidationError(f"A row or a rule names {missing}, which this variant does not have.") from None
    except (ValueError, Refusal) as error:
        raise ValidationError(str(error)) from None
    draft.published = True
    draft.save(update_fields=["published"])
