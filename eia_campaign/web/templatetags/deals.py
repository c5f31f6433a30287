"""What other pages show of deals."""

from django import template
from django.template.context import RequestContext

from eia_campaign.letters.threads import powers_in
from eia_campaign.rules.base.deals.commands import OfferDeal
from eia_campaign.rules.base.deals.reading import offers_of
from eia_campaign.web.deals.deal import Deal

register = template.Library()


@register.inclusion_tag("deals/between.html", takes_context=True)
def deals_between(context: RequestContext, thread: str) -> dict[str, object]:
    """Shows the offers that are open between a thread's powers, and the way to make one, to those who play them."""
    page = context["page"]
    keys = powers_in(thread)
    own = [key for key in keys if key in page.viewer.powers]
    if not own:
        return {}
    power = page.seat_in_hand if page.seat_in_hand in own else own[0]
    offers = offers_of(page.position, power)
    return {
        "campaign": page.campaign,
        "next": context.request.path,
        "power": power,
        "to": [key for key in keys if key != power],
        "offers": [Deal(id, offer, page.position) for id, offer in offers.items() if set(offer.parties) <= set(keys)],
        "can_deal": bool(page.offered([OfferDeal.type_name()])),
    }
