"""A draft's rules of its own: the list, the editor and taking one out."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from eia_campaign.engine.refusals import Malformed, NotFound
from eia_campaign.rules.base.custom.words import describe, faults
from variants.models import Layer
from variants.workshop.access import own_draft
from variants.workshop.own_rule_forms import Editor
from variants.workshop.own_rules import keep, new_key, row_of, rulebook_for, rules_of


def _draft(request: HttpRequest, layer_id: int) -> Layer:
    try:
        return own_draft(request.user, layer_id)
    except NotFound as refusal:
        raise Http404(refusal.message) from None


@require_safe
def own_rules(request: HttpRequest, layer_id: int) -> HttpResponse:
    draft = _draft(request, layer_id)
    rulebook = rulebook_for(draft)
    rows = [(rule, row_of(rule)) for rule in rules_of(draft)]
    rules = [(rule, row.definition.empty, describe(row, rulebook), faults(row, rulebook)) for rule, row in rows]
    return render(request, "variants/workshop/own_rules.html", {"layer": draft, "rules": rules})


@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: HttpRequest, layer_id: int, rule_id: int | None = None) -> HttpResponse:
    draft = _draft(request, layer_id)
    rule = None if rule_id is None else get_object_or_404(rules_of(draft), pk=rule_id)
    rulebook = rulebook_for(draft)
    row = row_of(rule) if rule else None
    editor = Editor(request.POST if request.method == "POST" else None, row, rulebook)
    if request.method == "POST" and "more" in request.POST:
        row = None  # a table that is still being typed has gaps, which are not yet faults
    elif request.method == "POST":
        row = editor.row(rule.key if rule else new_key(draft, request.POST.get("name", "")))
        if row and "odds" not in request.POST:
            try:
                keep(draft, row, rulebook, rule)
            except Malformed as fault:
                editor.heading.add_error(None, fault.message)
            else:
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
    rule = get_object_or_404(rules_of(draft), pk=rule_id)
    if request.method != "POST":
        return render(request, "variants/workshop/own_rule_delete.html", {"layer": draft, "rule": rule})
    rule.delete()
    messages.success(request, f"“{rule.name}” is deleted.")
    return redirect("variants:own_rules", draft.pk)
