"""One route for each table aid, so that each has a schema of its own."""

from django.urls import URLPattern, path
from drf_spectacular.utils import extend_schema
from pydantic import BaseModel, ConfigDict
from rest_framework.request import Request
from rest_framework.response import Response

from eia_campaign.api.views import View, answers
from eia_campaign.engine.calculators import CALCULATORS, Calculator
from eia_campaign.engine.turn import Why
from variants.companions import position_for


class Calculated(BaseModel):
    """The calculator's results, and the lines that explain them."""

    model_config = ConfigDict(extra="allow")

    lines: list[Why]


def _route(declared: type[Calculator]) -> URLPattern:
    class Calculate(View):
        @extend_schema(request=declared, responses=answers(Calculated, 400), description=declared.__doc__)
        def post(self, request: Request) -> Response:
            worked = declared.parse(request.data).work(position_for(declared))
            return Response({**worked.values, "lines": [vars(line) for line in worked.lines]})

    return path(f"{declared.slug}/", Calculate.as_view(), name="calculator")


urlpatterns = [_route(declared) for _, declared in sorted(CALCULATORS.items())]
