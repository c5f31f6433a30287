"""Who sits where, and the invitations that fill the seats."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from eia_campaign.accounts import invitations
from eia_campaign.accounts.links import Link
from eia_campaign.accounts.models import Invitation
from eia_campaign.web.shared.page import Page, record_page


@record_page
def seats(page: Page) -> HttpResponse:
    page.require_game_master()
    context = {
        "seats": [(key, name, page.member.seats.get(key)) for key, name in page.member.game.power_names.items()],
        "invited": set(Invitation.objects.open().filter(campaign=page.campaign).values_list("power", flat=True)),
        "public_link": Link.to(page.url("players:public"), page.request),
    }
    return page.render("game_master/seats.html", context)


@record_page
def invite(page: Page, power: str) -> HttpResponse:
    page.require_game_master()
    request = page.request
    if "withdraw" in request.POST:
        invitations.withdraw(page.member, power)
        messages.success(request, "That link no longer works.")
    elif request.method == "POST":
        invitations.invite(page.member, power)
        return redirect(request.path)
    invitation = Invitation.objects.open().filter(campaign=page.campaign, power=power).first()
    if not invitation:
        return redirect(page.url("console:seats"))
    context = {
        "key": power,
        "name": page.member.game.power_names[power],
        "holder": page.member.seats.get(power),
        "link": Link.to(invitation.get_absolute_url(), request),
        "expires": invitation.created + Invitation.LIFE,
    }
    return page.render("game_master/invite.html", context)
