"""Downloading a campaign as an export, and importing one."""

from typing import IO, Any

from django.http import HttpResponse
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from eia_campaign.api import shapes
from eia_campaign.api.parsing import JsonParser
from eia_campaign.api.views import View, answers, reply, summary
from eia_campaign.hosting.uploads import takes_files
from eia_campaign.ledger.exports.document import LARGEST, Export
from eia_campaign.ledger.exports.reading import read_export
from eia_campaign.letters.exports import export_with_letters, import_with_letters


class Exporting(View):
    @extend_schema(responses=answers(Export, 404))
    def get(self, request: Request, campaign_id: int) -> HttpResponse:
        """The whole campaign, as far as you may see it."""
        return HttpResponse(export_with_letters(self.member()), "application/json")


class ExportParser(JsonParser):
    def parse(self, stream: IO[Any], media_type: str | None = None, parser_context: Any = None) -> Any:
        return read_export(stream, "The body")


@takes_files(LARGEST)
class Importing(View):
    parser_classes = [ExportParser]

    @extend_schema(request=Export, responses=answers(shapes.CampaignSummary, 400, 413, status=201))
    def post(self, request: Request) -> Response:
        """Makes a campaign from an export, with you as game master. It is read-only unless that is `playable`."""
        return reply(summary(import_with_letters(request.data, self.account)), 201)


urlpatterns = [
    path("campaigns/<int:campaign_id>/export/", Exporting.as_view(), name="export"),
    path("campaigns/import/", Importing.as_view(), name="import"),
]
