from django import template
from django.urls import reverse

from variants.models import Layer

register = template.Library()
PAGES = {"starts": "powers", "own_rules": "own-rules"}


@register.filter
def mend_at(table: str, draft: Layer) -> str:
    """The workshop's page for a finding's table."""
    return reverse("variants:table", args=[draft.pk, PAGES.get(table, table)])
