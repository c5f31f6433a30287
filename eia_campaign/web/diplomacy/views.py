"""The pages of a power's diplomacy, of each other power, and of the briefing."""

from django.http import HttpResponse
from django.urls import path

from eia_campaign.rules.empires.records.envelopes import ENVELOPES
from eia_campaign.web.deals.deal import bargains_for
from eia_campaign.web.diplomacy.inheritance import not_inherited
from eia_campaign.web.diplomacy.relations import Diplomacy
from eia_campaign.web.shared.board import by_month
from eia_campaign.web.shared.page import Page, campaign_page, whole_number


def _shared(own: Diplomacy) -> dict[str, object]:
    return {
        "own": own,
        "board": own.board,
        "standing": own.board.standing[own.power],
        "holds_seat": own.power in own.member.viewer.powers,
    }


@campaign_page
def diplomacy(page: Page, power: str) -> HttpResponse:
    own = Diplomacy(page.member, power)
    context = {"treaties": own.board.politics.treaties_of(power)}
    return page.render("diplomacy/diplomacy.html", _shared(own) | context)


@campaign_page
def other_power(page: Page, power: str, other: str) -> HttpResponse:
    own = Diplomacy(page.member, power)
    relation = own.relation_with(other)
    before = whole_number(page.request.GET.get("before"))
    context = {
        "relation": relation,
        "theirs": own.board.standing[other],
        "history": relation.history(before),
        "before": before,
        "may_deal": page.offered(["deal.offer"]) and bargains_for(page, power),
    }
    return page.render("diplomacy/other_power.html", _shared(own) | context)


@campaign_page
def briefing(page: Page, power: str) -> HttpResponse:
    own = Diplomacy(page.member, power)
    own.note_briefed()
    envelope = own.position.state.get(ENVELOPES, power)
    context = {
        "cannot_read_envelope": envelope and not (envelope.receipt or page.member.receipt_for(envelope.commitment)),
        "coming_up": by_month(own.coming_up),
        "not_inherited": list(not_inherited(own.position, power)),
    }
    return page.render("diplomacy/briefing.html", _shared(own) | context)


urlpatterns = [
    path("powers/<slug:power>/diplomacy/", diplomacy, name="diplomacy"),
    path("powers/<slug:power>/diplomacy/<slug:other>/", other_power, name="other_power"),
    path("powers/<slug:power>/briefing/", briefing, name="briefing"),
]
