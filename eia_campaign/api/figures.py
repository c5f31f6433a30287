"""The caller's figures as one file, out and in."""

from django.urls import path
from drf_spectacular.utils import extend_schema
from pydantic import BaseModel
from rest_framework.request import Request
from rest_framework.response import Response

from eia_campaign.api.views import View, answers, reply
from eia_campaign.ledger import figures_file


class FiguresTakenIn(BaseModel):
    count: int


class MyFigures(View):
    @extend_schema(operation_id="figures_file_retrieve", responses=answers(figures_file.FiguresFile))
    def get(self, request: Request) -> Response:
        """The figures that you have entered from your box, as a file that another game master can take in."""
        return reply(figures_file.write(self.account))

    @extend_schema(
        operation_id="figures_file_create",
        request=figures_file.FiguresFile,
        responses=answers(FiguresTakenIn, 400, 413),
    )
    def post(self, request: Request) -> Response:
        """Takes such a file in, for your later campaigns. A damaged or foreign one is refused whole."""
        return reply(FiguresTakenIn(count=figures_file.take_in(self.account, request.body)))


urlpatterns = [path("figures/", MyFigures.as_view(), name="my_figures")]
