"""A power's list of deals, and the page of one offer."""

from dataclasses import replace

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.urls import path

from eia_campaign.engine.refusals import NotFound
from eia_campaign.ledger.reader import Reader
from eia_campaign.rules.base.deals.commands import OfferDeal
from eia_campaign.rules.base.deals.reading import offers_of, preview_of
from eia_campaign.rules.base.deals.timing import is_held_to_phases
from eia_campaign.web.actions.page import act_in_empires
from eia_campaign.web.deals.comparing import clauses_of
from eia_campaign.web.deals.deal import Deal, bargains_for, find_deal, past_deals, what_followed
from eia_campaign.web.deals.owing import debts_of
from eia_campaign.web.shared.page import Page, as_seat, campaign_page, position_of

PAST_DEALS = 10  # on one page


def _can_deal(page: Page, power: str) -> bool:
    return bargains_for(page, power) and bool(page.offered([OfferDeal.type_name()]))


@campaign_page
def deals(page: Page, power: str) -> HttpResponse:
    reader = as_seat(page.member, power)
    position = position_of(reader)
    offers = [Deal(id, offer, position) for id, offer in offers_of(position, power).items()]
    debts = debts_of(page, position, power)
    past = [deal for deal in past_deals(reader) if power in deal.offer.parties]
    context = {
        "us": position.rulebook.power[power],
        "can_deal": _can_deal(page, power),
        "offers": sorted(offers, key=lambda deal: power not in deal.offer.awaited),
        "subsidies": [debt for debt in debts if debt.promise.amount],
        "promises": [debt for debt in debts if not debt.promise.amount],
        "past": Paginator(past, PAST_DEALS).get_page(page.request.GET.get("page")),
    }
    return page.render("deals/deals.html", context)


def _parties_in_hand(page: Page, deal: Deal) -> list[str]:
    """Lists the parties for which the viewer may read a deal: his own first, and of those one that is awaited."""
    parties = [power for power in deal.offer.parties if bargains_for(page, power)]
    return sorted(parties, key=lambda power: (power not in page.viewer.powers, power not in deal.offer.awaited))


@campaign_page
def one_deal(page: Page, deal: int) -> HttpResponse:
    found = find_deal(page.member, str(deal))
    parties = _parties_in_hand(page, found) if found else []
    asked = page.request.GET.get("power", "")
    power = asked if asked in parties else next(iter(parties), "")
    reader = as_seat(page.member, power) if power else None
    if reader and reader is not page.member:
        found = find_deal(reader, str(deal))
    if not (reader and found):
        raise NotFound("You have no part in such a deal.")
    powers = page.board.powers
    context = {
        "us": powers[power],
        "also_for": [powers[each] for each in parties if each != power],
        "them": [powers[each] for each in found.offer.parties if each != power],
        "can_deal": _can_deal(page, power),
    }
    return page.render("deals/deal.html", context | _about(page, reader, found, power))


def _about(page: Page, reader: Reader, deal: Deal, power: str) -> dict[str, object]:
    position = deal.position
    earlier = find_deal(reader, deal.offer.replaces or "")
    compared = earlier.offer.terms if earlier and not deal.is_struck else None
    foresight = preview_of(position, deal.offer, power) if deal.is_open else None
    if foresight and deal.offer.awaited == (power,) and not is_held_to_phases(page.viewer, power):
        foresight = replace(foresight, waits="")
    return {
        "deal": deal,
        "earlier": earlier,
        "clauses": clauses_of(position, deal.offer.terms, compared),
        "foresight": foresight,
        "followed": list(what_followed(reader, deal.id)) if deal.is_struck else [],
        "debts": [debt for debt in debts_of(page, position, power) if debt.promise.deal == deal.id],
    }


urlpatterns = [
    path("powers/<slug:power>/deals/", deals, name="deals"),
    path("do/deal.offer/", act_in_empires, {"type": "deal.offer"}, name="offer_deal"),
    path("deals/<int:deal>/", one_deal, name="deal"),
]
