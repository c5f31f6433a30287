from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails

from eia_campaign.accounts.models import User


class SignedInRequest(HttpRequest):
    """The type of request that every view gets, unless it is marked `login_not_required`."""

    user: User
    htmx: HtmxDetails
