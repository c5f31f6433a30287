"""The front page, and the two ways to get a campaign: start one, or make the sample."""

from collections import Counter

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from eia_campaign.accounts.access import Member, campaigns_of
from eia_campaign.accounts.requests import SignedInRequest
from eia_campaign.ledger.games import EMPIRES_IN_ARMS
from eia_campaign.ledger.models import Campaign
from eia_campaign.rules.base.calendar.mid_game_start import TakingIn
from eia_campaign.web.front.awaiting import Awaiting
from eia_campaign.web.front.one_campaign import Awaited
from eia_campaign.web.game_master.forms import NewCampaignForm
from eia_campaign.web.game_master.sample import sample_for
from eia_campaign.web.shared.page import position_of

MOST_OF_ONE_CAMPAIGN = 5  # so that one busy table does not bury the others
LISTED_A_PAGE = 50


@never_cache  # what awaits him may be secret
def home(request: SignedInRequest) -> HttpResponse:
    awaiting = Awaiting(request.user, request.GET.get("page"))
    every = campaigns_of(request.user)
    records = every.filter(archived=False).exclude(game=EMPIRES_IN_ARMS)
    shown, left_out = _first_of_each_campaign(awaiting.items)
    context = {
        "awaiting": awaiting,
        "awaited": shown,
        "left_out": left_out.items(),
        "campaigns": [(member.campaign, _own_powers(member)) for member in awaiting.members],
        "namesakes": [name for name, count in every.values_list("name").annotate(Count("pk")) if count > 1],
        "has_sample": every.filter(sample=True, game=EMPIRES_IN_ARMS).exists(),
        "records": Paginator(records, LISTED_A_PAGE).get_page(request.GET.get("records")),
        "archived": Paginator(every.filter(archived=True), LISTED_A_PAGE).get_page(request.GET.get("archived")),
    }
    return render(request, "game_master/home.html", context)


def _own_powers(member: Member) -> list[str]:
    return [name for key, name in member.campaign.pinned.power_names.items() if key in member.viewer.powers]


def _first_of_each_campaign(items: list[Awaited]) -> tuple[list[Awaited], Counter[Campaign]]:
    """Keeps the first few items of each campaign, and counts the rest."""
    shown = []
    seen: Counter[Campaign] = Counter()
    left_out: Counter[Campaign] = Counter()
    for item in items:
        seen[item.campaign] += 1
        if seen[item.campaign] <= MOST_OF_ONE_CAMPAIGN or item.role == "deputy":
            shown.append(item)
        else:
            left_out[item.campaign] += 1
    return shown, left_out


def new_campaign(request: SignedInRequest) -> HttpResponse:
    form = NewCampaignForm(request.POST or None)
    form.initial["variant"] = request.GET.get("variant", form.initial["variant"])  # as a variant's own page links here
    form.initial["house_rules"] = request.GET.getlist("house_rules")
    campaign = form.start_campaign(request.user) if form.is_valid() else None
    if campaign:
        messages.success(request, f"{campaign} has begun, and you are its game master.")
        position = position_of(Member(request.user, campaign))
        taking_in = position.find(TakingIn)
        if taking_in and taking_in.lacking(position):
            return redirect("console:take_in", campaign.pk)
        return redirect(campaign)
    return render(request, "game_master/new.html", {"form": form})


@require_POST
def sample(request: SignedInRequest) -> HttpResponse:
    return redirect(sample_for(request.user))
