"""The least that a view could do with a state. It has the product's server, middleware, token and JSON library."""

from django.http import HttpResponse
from django.urls import path
from pydantic_core import to_json
from rest_framework.request import Request
from rest_framework.views import APIView

from eia_campaign import urls
from eia_campaign.ledger.models import Campaign


class Floor(APIView):
    def get(self, request: Request, campaign_id: int) -> HttpResponse:
        document = Campaign.objects.values_list("state", flat=True).get(pk=campaign_id)
        return HttpResponse(to_json(document), "application/json")


urlpatterns = [path("api/floor/<int:campaign_id>/", Floor.as_view()), *urls.urlpatterns]
handler404 = urls.handler404
