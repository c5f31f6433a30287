"""What open pages ask every few seconds. It reads two numbers, and neither the state nor the rules."""

from django.contrib.auth.decorators import login_not_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache

from eia_campaign.accounts.access import campaigns_of
from eia_campaign.accounts.requests import SignedInRequest
from eia_campaign.ledger.models import Campaign


def _answer(request: HttpRequest, campaigns: QuerySet[Campaign]) -> HttpResponse:
    found = campaigns.values_list("seq", "schedule__stirs").first()
    if found is None:
        return HttpResponse(status=404)
    seq, stirs = found
    # Only a page that shows the deadlines sends `stirs`.
    same = request.GET.get("seen") == str(seq) and request.GET.get("stirs") in (None, str(stirs))
    return HttpResponse(status=204) if same else JsonResponse({"seq": seq})


@never_cache
def pulse(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    return _answer(request, campaigns_of(request.user).filter(pk=campaign_id))


@login_not_required
@never_cache
def public_pulse(request: HttpRequest, campaign_id: int) -> HttpResponse:
    return _answer(request, Campaign.objects.filter(pk=campaign_id, public=True))
