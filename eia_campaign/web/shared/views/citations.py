"""Leads from a rule's number to the text that this campaign plays by."""

from django.http import HttpResponse
from django.shortcuts import redirect

from eia_campaign.web.shared.page import Page, record_page
from variants.models import Layer
from variants.pages.citations import in_reading_order, layers_of, section_for
from variants.pages.views import find_rule


@record_page
def cited(page: Page) -> HttpResponse:
    if page.campaign.is_companion:
        return find_rule(page.request)
    citation = page.request.GET.get("cite", "").strip()
    rulebook = page.position.rulebook
    # A later layer wins. An imported campaign may play by versions that this site lacks.
    section = section_for(citation, layers_of(rulebook)[::-1]) or section_for(citation, in_reading_order())
    is_own_rule = any(row.source == citation for row in rulebook.own_rules)
    # The base game's section only says what a rule of one's own is.
    if is_own_rule and (not section or section.layer.kind == Layer.Kind.BASE):
        return redirect(f"{page.url('players:rules')}#own-rules")
    if section:
        return redirect(f"{section.layer.get_absolute_url()}#{section.anchor}")
    return redirect(page.url("players:rules"))
