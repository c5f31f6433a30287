"""What open pages ask every few seconds. It reads three numbers, and neither the state nor the rules."""

from django.contrib.auth.decorators import login_not_required
from django.db.models import OuterRef, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache

from eia_campaign.accounts.access import campaigns_of
from eia_campaign.accounts.requests import SignedInRequest
from eia_campaign.ledger.models import Campaign
from eia_campaign.letters.models import Box


def _answer(request: HttpRequest, campaigns: QuerySet[Campaign]) -> HttpResponse:
    own_box = Box.objects.filter(campaign=OuterRef("pk"), account__pk=request.user.pk or 0)
    found = campaigns.values_list("seq", "schedule__stirs", Subquery(own_box.values("stirs"))).first()
    if found is None:
        return HttpResponse(status=404)
    seq, stirs, letters = found
    # Only a page that shows the deadlines sends `stirs`.
    same = request.GET.get("seen") == str(seq) and request.GET.get("stirs") in (None, str(stirs))
    same_letters = request.GET.get("letters") in (None, str(letters or 0))
    return HttpResponse(status=204) if same and same_letters else JsonResponse({"seq": seq})


@never_cache
def pulse(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    return _answer(request, campaigns_of(request.user).filter(pk=campaign_id))


@login_not_required
@never_cache
def public_pulse(request: HttpRequest, campaign_id: int) -> HttpResponse:
    return _answer(request, Campaign.objects.filter(pk=campaign_id, public=True))
