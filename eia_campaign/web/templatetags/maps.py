"""The tags that put the map on another page."""

import zlib

from django import template
from django.template.context import RequestContext
from django.utils.html import format_html
from pydantic_core import to_json

from eia_campaign.engine.month import Month
from eia_campaign.engine.refusals import Refusal
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.rulebook import Rulebook
from eia_campaign.web.map import svg
from eia_campaign.web.map.moments import opening_picture
from eia_campaign.web.map.picture import TABLES_SHOWN
from variants.addresses import address

register = template.Library()


@register.inclusion_tag("map/slot.html", takes_context=True)
def map_slot(
    context: RequestContext, position: Position, ended: Month | None = None, trigger: str = "load"
) -> dict[str, str]:
    """Makes room for the map as it stands, or as a month ended.

    The slot's id follows from what the map shows, so a live refresh fetches it again only when that has changed.
    """
    name = "players:map" if context.get("page") else "players:public_map"
    campaign = context["campaign"].pk
    is_past = ended is not None and ended < position.month
    query = f"?month={ended}&ended" if is_past else ""
    shown = [] if is_past else [position.month.index, *(position.state.table(table.name) for table in TABLES_SHOWN)]
    return {
        "id": f"map-{zlib.crc32(to_json(shown))}",
        "trigger": trigger,
        "picture_url": address(f"{name}_picture", campaign) + query,
        "page_url": address(name, campaign) + query,
    }


@register.simple_tag
def opening_map(rulebook: Rulebook, title: str) -> str:
    """Draws a variant's opening position in place, for a document that stands alone."""
    try:
        return svg.as_element(opening_picture(rulebook, title))
    except Refusal as refusal:
        return format_html("<p>There is no map yet. {}</p>", refusal.message)
