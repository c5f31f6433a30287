"""Links a finding to the page on which it can be mended."""

from django import template
from django.urls import reverse

from variants.checking.findings import HEADING
from variants.models import Layer
from variants.registry import TABLES

register = template.Library()


@register.filter
def mend_at(table: str, draft: Layer) -> str:
    """Gives the address of the workshop's page for a finding's table."""
    if table == HEADING:
        return reverse("variants:heading", args=[draft.pk])
    return reverse("variants:table", args=[draft.pk, TABLES[table].edited_at or table])
