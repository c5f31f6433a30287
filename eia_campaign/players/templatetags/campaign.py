from collections.abc import Mapping
from urllib.parse import urlencode

from django import template
from django.template.context import RequestContext
from django.urls import reverse

from eia_campaign.engine.commands import COMMANDS
from eia_campaign.engine.entries import LogEntry
from eia_campaign.engine.month import Month
from eia_campaign.ledger.models import Campaign
from eia_campaign.players.command_form import new_key
from eia_campaign.rules.empires.books import Item
from eia_campaign.rules.empires.figures import Figure
from eia_campaign.rules.empires.results import REPORTS
from eia_campaign.rules.empires.rulebook import PowerRow
from eia_campaign.schedule.agenda import Agenda

register = template.Library()
register.simple_tag(new_key)


@register.simple_tag(takes_context=True)
def act_url(context: RequestContext, type: str, given: Mapping[str, object] | None = None, **fields: object) -> str:
    """The form of a command, partly filled in, which comes back to this page."""
    back = context.get("next") or context.request.path
    query = urlencode({"next": back, **(given or {}), **fields})
    return f"{reverse('players:act', args=[context['campaign'].pk, type])}?{query}"


@register.filter
def as_query(fields: Mapping[str, object]) -> str:
    return urlencode(fields)


@register.inclusion_tag("parts/clock.html", takes_context=True)
def deadlines(context: RequestContext, power: PowerRow | None = None) -> dict[str, object]:
    """What has a deadline. Given a power, it offers to say that it is ready."""
    return {"campaign": context["campaign"], "agenda": Agenda(context["campaign"]), "power": power}


@register.filter
def command_label(type: str) -> str:
    return COMMANDS[type].label


@register.filter
def month_of(period: int) -> Month:
    return Month(period)


@register.filter
def period_in(period: int, campaign: Campaign) -> str:
    return f"Turn {period}" if campaign.is_companion else Month(period).short_name


@register.filter
def reports(entry: LogEntry) -> set[str]:
    return {change.key for change in entry.changes if change.table == REPORTS.name}


@register.filter
def figures_of(item: Item, figures: Mapping[str, Figure]) -> list[Figure]:
    return [figures[key] for key in (item.money_figure, item.manpower_figure) if key and key in figures]
