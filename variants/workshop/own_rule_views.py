"""A draft's rules of its own: the list, the editor and taking one out."""

from itertools import count

from django.contrib import messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import slugify
from django.views.decorators.http import require_http_methods, require_safe

from eia_campaign.engine.refusals import NotFound, Refusal
from eia_campaign.rules.base.own_rules import describe, faults
from eia_campaign.rules.empires.own_rule import MOST_RULES
from eia_campaign.rules.empires.rulebook import OwnRuleRow, Rulebook
from variants.compiler import compile_rulebook, layers_for
from variants.models import Layer, OwnRule
from variants.workshop.access import own_draft
from variants.workshop.own_rule_forms import Editor


def _draft(request: HttpRequest, layer_id: int) -> Layer:
    try:
        return own_draft(request.user, layer_id)
    except NotFound as refusal:
        raise Http404(refusal.message) from None


def _rulebook(draft: Layer) -> Rulebook:
    try:
        return compile_rulebook(layers_for(draft))
    except (ValueError, Refusal):
        # A draft that is half made must still be editable. The checker says what it lacks.
        return compile_rulebook(layers_for(Layer.objects.current().get(kind=Layer.Kind.BASE)))


def _rules(draft: Layer) -> QuerySet[OwnRule]:
    return OwnRule.objects.filter(layer=draft, dropped=False)


def _row(rule: OwnRule) -> OwnRuleRow:
    return OwnRuleRow.model_validate(rule, from_attributes=True)


def _new_key(draft: Layer, name: str) -> str:
    """It never changes afterwards, since rolls and reminders are filed under it."""
    taken = set(OwnRule.objects.filter(layer__in=layers_for(draft)).values_list("key", flat=True))
    stem = slugify(name)[:30].strip("-") or "rule"
    return next(key for number in count(1) if (key := f"{stem}-{number}" if number > 1 else stem) not in taken)


@require_safe
def own_rules(request: HttpRequest, layer_id: int) -> HttpResponse:
    draft = _draft(request, layer_id)
    rulebook = _rulebook(draft)
    rows = [(rule, _row(rule)) for rule in _rules(draft)]
    rules = [(rule, row.definition.empty, describe(row, rulebook), faults(row, rulebook)) for rule, row in rows]
    return render(request, "variants/workshop/own_rules.html", {"layer": draft, "rules": rules})


@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: HttpRequest, layer_id: int, rule_id: int | None = None) -> HttpResponse:
    draft = _draft(request, layer_id)
    rule, rulebook = None if rule_id is None else get_object_or_404(_rules(draft), pk=rule_id), _rulebook(draft)
    row = _row(rule) if rule else None
    editor = Editor(request.POST if request.method == "POST" else None, row, rulebook)
    if request.method == "POST" and "more" in request.POST:
        row = None  # a table that is still being typed has gaps, which are not yet faults
    elif request.method == "POST":
        row = editor.row(rule.key if rule else _new_key(draft, request.POST.get("name", "")))
        if row and not rule and len(rulebook.own_rules) >= MOST_RULES:
            editor.heading.add_error(None, f"A game can have at most {MOST_RULES} rules of its own.")
        elif row and "odds" not in request.POST:
            rule = rule or OwnRule(layer=draft, key=row.key)
            rule.name, rule.source, rule.trust = row.name, row.source, row.trust
            rule.definition = row.definition.model_dump(mode="json", exclude_defaults=True) | {
                "moment": row.definition.moment
            }
            rule.save()
            messages.success(request, f"“{row.name}” is saved.")
            return redirect("variants:own_rules", draft.pk)
    context = {
        "layer": draft,
        "rule": rule,
        "editor": editor,
        "lines": describe(row, rulebook) if row else [],
        "faults": faults(row, rulebook) if row else [],
    }
    return render(request, "variants/workshop/own_rule.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: HttpRequest, layer_id: int, rule_id: int) -> HttpResponse:
    draft = _draft(request, layer_id)
    rule = get_object_or_404(_rules(draft), pk=rule_id)
    if request.method != "POST":
        return render(request, "variants/workshop/own_rule_delete.html", {"layer": draft, "rule": rule})
    rule.delete()
    messages.success(request, f"“{rule.name}” is deleted.")
    return redirect("variants:own_rules", draft.pk)
