from collections.abc import Mapping
from urllib.parse import urlencode

from django import template
from django.utils.html import format_html

from eia_campaign.engine import words
from eia_campaign.rules.empires.rulebook import PowerRow
from eia_campaign.rules.empires.units import spelled
from variants.addresses import address
from variants.models import Layer

register = template.Library()
register.simple_tag(address)
for _filter in (words.plain, words.signed, words.dollars, words.listed, words.counted, spelled):
    register.filter(_filter)


@register.filter
def at(mapping: Mapping[str, object], key: str) -> object:
    return mapping.get(key)


@register.simple_tag(takes_context=True)
def cite(context: template.Context, rule: str) -> str:
    """A copy keeps the numbers of its original, so the link says whose page it is on."""
    query: dict[str, object] = {"cite": rule}
    if context.get("page") and (campaign := context.get("campaign")):
        route = address("players:cited", campaign.pk)
    else:
        route = address("variants:find_rule")
        query |= {"layer": layer.pk} if isinstance(layer := context.get("layer"), Layer) else {}
    return format_html('<a class="cite" href="{}?{}">{}</a>', route, urlencode(query), rule) if rule else ""


@register.simple_tag
def marker(power: PowerRow | None) -> str:
    """A power's counter. It carries two letters, because colour alone is not enough."""
    if not power:
        return ""
    return format_html(
        '<svg class="marker" viewBox="0 0 28 22" role="img" aria-label="{}"><rect x=".5" y=".5" width="27" '
        'height="21" rx="3" fill="{}"/><text x="14" y="15.5" fill="{}">{}</text></svg>',
        power.name,
        power.colour,
        power.ink,
        power.code,
    )


@register.simple_tag(takes_context=True)
def tab(context: template.RequestContext, label: str, view: str, *args: str | int) -> str:
    """A part has no request, so it is given `open_path`."""
    url = address(view, *args)
    current = "page" if url == (context.get("open_path") or context.request.path) else "false"
    return format_html('<li><a href="{}" aria-current="{}">{}</a></li>', url, current, label)


@register.filter
def spaced(key: str) -> str:
    return key.replace("_", " ")
