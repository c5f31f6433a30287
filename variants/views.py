"""Pages to browse a published variant, and the rules reference. They hold no secrets and need no account."""

from collections.abc import Callable
from dataclasses import dataclass

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from variants import sheets
from variants.compiler import parts, rulebook_of
from variants.models import Layer, Option, Section


@dataclass(frozen=True)
class Sheet:
    title: str
    rows: Callable[..., object]


SHEETS = {
    "leaders": Sheet("Leaders", sheets.rosters),
    "corps": Sheet("Corps", sheets.corps),
    "minors": Sheet("Minors", sheets.minors),
    "hulks": Sheet("Hulks", sheets.hulks),
    "setup": Sheet("Set-up", sheets.setup),
    "dates": Sheet("Dated tables", sheets.dated_tables),
    "figures": Sheet("Figures", sheets.figures),
}


def _in_reading_order() -> list[Layer]:
    return sorted(Layer.objects.current(), key=lambda layer: Layer.Kind.values.index(layer.kind))


@login_not_required
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "variants/index.html", {"layers": _in_reading_order()})


@login_not_required
def overview(request: HttpRequest, slug: str) -> HttpResponse:
    layer = get_object_or_404(Layer.objects.current(), slug=slug)
    context = {
        "layer": layer,
        "sheets": SHEETS if layer.kind == Layer.Kind.VARIANT else {},
        "options": parts(Option, [layer]),
        "sections": parts(Section, [layer]),
    }
    return render(request, "variants/overview.html", context)


@login_not_required
def sheet(request: HttpRequest, slug: str, name: str) -> HttpResponse:
    layer = get_object_or_404(Layer.objects.current(), slug=slug, kind=Layer.Kind.VARIANT)
    if name not in SHEETS:
        raise Http404
    rulebook = rulebook_of(layer)
    context = {
        "layer": layer,
        "sheets": SHEETS,
        "name": name,
        "rulebook": rulebook,
        "rows": SHEETS[name].rows(rulebook),
    }
    return render(request, f"variants/{name}.html", context | {"title": SHEETS[name].title})


@login_not_required
def find_rule(request: HttpRequest) -> HttpResponse:
    """Leads from a citation to its place in the reference."""
    layers = {layer.pk: layer for layer in _in_reading_order()}
    citation = request.GET.get("cite", "").strip()
    sections = [section for section in parts(Section, list(layers.values())) if section.covers(citation)]
    if not sections:
        return redirect("variants:index")
    section = max(sections, key=lambda section: len(section.source))
    return redirect(f"{reverse('variants:overview', args=[layers[section.layer_id].slug])}#{section.anchor}")
