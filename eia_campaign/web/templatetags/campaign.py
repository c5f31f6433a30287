"""The tags and filters of a campaign's pages. They are built in, so no template loads them."""

from collections.abc import Mapping
from urllib.parse import urlencode

from django import template
from django.forms import BoundField
from django.template.context import RequestContext

from eia_campaign.engine.audiences import Viewer
from eia_campaign.engine.commands import COMMANDS
from eia_campaign.engine.entries import LogEntry
from eia_campaign.engine.month import Month
from eia_campaign.ledger.models import Campaign
from eia_campaign.letters.unread import unread_count
from eia_campaign.rules.base.orders.enclosures import has_report
from eia_campaign.rules.empires.due import Due
from eia_campaign.rules.empires.figures import Figure
from eia_campaign.rules.empires.records.statements import Item
from eia_campaign.rules.empires.results import REPORTS
from eia_campaign.schedule.agenda import Agenda
from eia_campaign.web.shared.parts import CampaignFacts, PageFacts, render_part
from variants.addresses import address

register = template.Library()
register.filter(has_report)


@register.simple_tag(takes_context=True)
def act_url(context: RequestContext, type: str, given: Mapping[str, object] | None = None, **fields: object) -> str:
    """The address of a command's form, partly filled in. The form comes back to this page."""
    query = urlencode({"next": _way_back(context), **(given or {}), **fields})
    path = address("players:act", context["campaign"].pk, type)
    return f"{path}?{query}"


def _way_back(context: RequestContext) -> str:
    return str(context.get("next") or context.request.path)


@register.simple_tag(takes_context=True)
def part(context: RequestContext, template: str, **given: object) -> str:
    """Like `include ... only`, but rendered once for the same values."""
    page = context.get("page")
    around = {
        "campaign": CampaignFacts.of(context["campaign"]),
        "page": PageFacts(page.viewer) if page else None,
        "next": _way_back(context),
    }
    assert context.template
    return render_part(context.template.engine, template, around | given)


@register.simple_tag(takes_context=True)
def campaign_tabs(context: RequestContext) -> str:
    """Draws the tabs of a campaign, among them the bar at the bottom of a player's phone."""
    page = context["page"]
    return part(
        context,
        "parts/tabs.html",
        open_path=context.request.path,
        power=page.board.powers.get(page.seat_in_hand),
        own_powers=page.own_powers,
        unread=unread_count(page.member) if page.seat_in_hand else 0,
        shows_clock=page.shows_clock,
        has_council=page.board.has_council,
        read_only=page.campaign.is_closed,
        is_host=page.member.account.is_superuser,
    )


@register.filter
def as_query(fields: Mapping[str, object]) -> str:
    return urlencode(fields)


@register.inclusion_tag("parts/clock.html", takes_context=True)
def deadlines(context: RequestContext) -> dict[str, object]:
    """Shows the deadlines, with an "I am ready" button for each of the viewer's own powers."""
    page = context["page"]
    own = page.own_powers
    powers = [page.board.powers[key] for key in own]
    return {
        "campaign": page.campaign,
        "agenda": Agenda(page.campaign, page.schedule),
        "powers": powers,
        "next": _way_back(context),
        "own": own,
    }


@register.filter
def hidden_initial(field: BoundField) -> str:
    """A hidden input with the field's initial value. Django adds it by itself only where the field is drawn whole."""
    return field.as_hidden(only_initial=True)


@register.filter
def command_label(type: str) -> str:
    return COMMANDS[type].label


@register.filter
def month_of(period: int) -> Month:
    return Month(period)


@register.filter
def period_in(period: int, campaign: Campaign | CampaignFacts) -> str:
    return f"Turn {period}" if campaign.is_companion else Month(period).short_name


@register.filter
def is_past_in(entry: LogEntry, campaign: Campaign) -> bool:
    return entry.seq < campaign.seq


@register.filter
def reports(entry: LogEntry) -> set[str]:
    return {change.key for change in entry.changes if change.table == REPORTS.name}


@register.filter
def figures_of(item: Item, figures: Mapping[str, Figure]) -> list[Figure]:
    return [figures[key] for key in item.figure_keys]


@register.filter
def is_done_on_the_board(item: Due, viewer: Viewer) -> bool:
    if item.kind not in ("turn", "setup", "arrival") or not item.powers:
        return False
    if item.kind == "turn" and not item.about:  # a step that all play together moves no counter
        return False
    return viewer.acts_for(item.powers[0]) and viewer.sees("forces", item.powers[:1])
