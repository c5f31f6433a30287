"""What the site's host does for people who are stuck: a lost password, a game master who has gone."""

from django.apps import apps
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from eia_campaign.accounts.access import AUTHORITY_ALONE
from eia_campaign.accounts.commands import HandOverChair
from eia_campaign.accounts.links import reset_link
from eia_campaign.accounts.models import User
from eia_campaign.accounts.requests import SignedInRequest
from eia_campaign.engine.audiences import Viewer
from eia_campaign.engine.refusals import Refusal
from eia_campaign.hosting.backups import taking
from eia_campaign.ledger.keys import WRONG_KEY, key_fits
from eia_campaign.ledger.models import Campaign
from eia_campaign.ledger.writer import run


def _require_host(request: SignedInRequest) -> None:
    if not (request.user.is_superuser and request.user.is_active):
        raise Http404


def people(request: SignedInRequest) -> HttpResponse:
    _require_host(request)
    context = {
        "accounts": User.objects.filter(is_active=True).order_by("username"),
        "campaigns": Campaign.objects.select_related("game_master").only("name", "game_master__username"),
        "backs_up_daily": taking.is_automatic(),
        "last_backup": taking.last_daily(),
        "backups": taking.folder(),
        "no_sweep": apps.get_model("schedule", "Pulse").is_missed(),  # by name, since that app is built on this one
        "wrong_key": "" if key_fits() else WRONG_KEY,
    }
    return render(request, "accounts/host.html", context)


@require_POST
@never_cache
def issue_reset_link(request: SignedInRequest, account_id: int) -> HttpResponse:
    _require_host(request)
    account = get_object_or_404(User, pk=account_id, is_active=True)
    return render(request, "accounts/reset_link.html", {"account": account, "link": reset_link(account, request)})


@require_POST
def change_game_master(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    _require_host(request)
    campaign = get_object_or_404(Campaign, pk=campaign_id)

    def as_host(campaign: Campaign) -> Viewer:
        request.user.refresh_from_db()
        _require_host(request)
        return AUTHORITY_ALONE

    try:
        command = HandOverChair.parse({"user": request.POST.get("user", "")})
        outcome = run(campaign.pk, request.user, as_host, command)
        messages.success(request, f"{outcome.entries[-1].title} of {campaign}. Its log says that you did this.")
    except Refusal as refusal:
        messages.error(request, refusal.message)
    return redirect("accounts:host")
