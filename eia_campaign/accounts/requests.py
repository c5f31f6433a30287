from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails

from eia_campaign.accounts.models import User


class SignedInRequest(HttpRequest):
    """Every view gets one, unless it is marked `login_not_required`."""

    user: User
    htmx: HtmxDetails
