"""A draft's rules of its own, as the editor and the API keep them."""

from django.db.models import QuerySet
from django.utils.text import slugify

from eia_campaign.engine.refusals import Malformed, Refusal
from eia_campaign.rules.empires.own_rule import MOST_RULES
from eia_campaign.rules.empires.rulebook import OwnRuleRow, Rulebook
from variants.compiling.compiler import compile_rulebook, layers_for
from variants.keys import first_free
from variants.models import Layer, OwnRule

DEFAULT_SOURCE = "Own rule"


def rulebook_for(draft: Layer) -> Rulebook:
    try:
        return compile_rulebook(layers_for(draft))
    except (ValueError, Refusal):
        # A draft that is half made must still be editable. The checker says what it lacks.
        return compile_rulebook(layers_for(Layer.objects.current().get(kind=Layer.Kind.BASE)))


def rules_of(draft: Layer) -> QuerySet[OwnRule]:
    return OwnRule.objects.filter(layer=draft, dropped=False)


def row_of(rule: OwnRule) -> OwnRuleRow:
    return OwnRuleRow.model_validate(rule, from_attributes=True)


def new_key(draft: Layer, name: str) -> str:
    """Makes a new rule's key. It never changes afterwards, since rolls and reminders are filed under it."""
    taken = set(OwnRule.objects.filter(layer__in=layers_for(draft)).values_list("key", flat=True))
    stem = slugify(name)[:30].strip("-") or "rule"
    return first_free(stem, taken)


def keep(draft: Layer, row: OwnRuleRow, rulebook: Rulebook, rule: OwnRule | None) -> OwnRule:
    if not rule and len(rulebook.own_rules) >= MOST_RULES:
        raise Malformed(f"A game can have at most {MOST_RULES} rules of its own.")
    rule = rule or OwnRule(layer=draft, key=row.key)
    rule.name = row.name
    rule.source = row.source
    rule.trust = row.trust
    rule.definition = row.definition.model_dump(mode="json", exclude_defaults=True) | {"moment": row.definition.moment}
    rule.save()
    return rule
