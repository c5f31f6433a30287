"""The club's other games. A record has a campaign's routes: state, log, commands, seats, dice and export."""

from django.urls import path
from drf_spectacular.utils import extend_schema
from pydantic import BaseModel
from rest_framework.request import Request
from rest_framework.response import Response

from eia_campaign.api import shapes
from eia_campaign.api.views import View, answers, reply, summary
from eia_campaign.ledger.companions import NewRecord
from variants.companions import Catalogue, catalogue, catalogues


class CatalogueList(BaseModel):
    results: list[Catalogue]


class Games(View):
    @extend_schema(operation_id="games_list", responses=answers(CatalogueList))
    def get(self, request: Request) -> Response:
        """Each game with its rules, and each option's lean."""
        return reply(CatalogueList(results=list(catalogues().values())))


class Records(View):
    @extend_schema(request=NewRecord, responses=answers(shapes.CampaignSummary, 400, 404, status=201))
    def post(self, request: Request, slug: str) -> Response:
        """Starts a record of that game, with you as its keeper."""
        record = NewRecord.parse(request.data).found(catalogue(slug), self.account)
        return reply(summary(record), 201)


urlpatterns = [
    path("games/", Games.as_view(), name="games"),
    path("games/<slug:slug>/", Records.as_view(), name="records"),
]
