"""The picture of the group's own board, and its pins."""

from django.http import HttpResponse
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from pydantic import Field
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from eia_campaign.api.errors import Error
from eia_campaign.api.map import ErrorsAsJson
from eia_campaign.api.reports import ONE_FILE
from eia_campaign.api.views import View, answers, reply
from eia_campaign.engine import commands
from eia_campaign.engine.refusals import Malformed
from eia_campaign.hosting.uploads import takes_files
from eia_campaign.web.board.own import keeping, pinning
from eia_campaign.web.board.own.scan import LARGEST_FILE
from eia_campaign.web.board.own.survey import Survey, survey_of
from eia_campaign.web.shared.page import position_of


class Marks(commands.Request):
    pins: list[pinning.Mark] = Field(max_length=pinning.MOST_PINS)


@takes_files(LARGEST_FILE)
class OwnBoard(View):
    parser_classes = [MultiPartParser]

    @extend_schema(responses=answers(Survey, 404))
    def get(self, request: Request, campaign_id: int) -> Response:
        """The picture of the group's own board: its size, and where each place stands on it. Any member may ask."""
        member = self.member()
        return reply(survey_of(keeping.required_board(member.campaign), position_of(member).places))

    @extend_schema(
        request={"multipart/form-data": ONE_FILE}, responses=answers(Survey, 400, 403, 404, 413, 415, 422, status=201)
    )
    def post(self, request: Request, campaign_id: int) -> Response:
        """The game master uploads a picture, or replaces it. The pins are kept if the new one has the same shape."""
        member = self.member()
        member.require_game_master()
        places = position_of(member).places
        sent = request.FILES.getlist("file")
        if len(sent) != 1:
            raise Malformed("Send one picture, as the part “file” of a multipart form.", field="file")
        return reply(survey_of(keeping.upload(member, sent[0]), places), 201)

    @extend_schema(responses={204: None, **dict.fromkeys((401, 403, 404, 422), Error)})
    def delete(self, request: Request, campaign_id: int) -> Response:
        """The game master removes the picture and its pins for good."""
        keeping.remove(self.member())
        return Response(status=204)


class Pins(View):
    @extend_schema(request=Marks, responses=answers(Survey, 400, 403, 404, 422))
    def post(self, request: Request, campaign_id: int) -> Response:
        """The game master pins places, or moves their pins. The other pins stay."""
        return self._pin(request, afresh=False)

    @extend_schema(request=Marks, responses=answers(Survey, 400, 403, 404, 422))
    def put(self, request: Request, campaign_id: int) -> Response:
        """The game master replaces all the pins. An empty list takes them all out."""
        return self._pin(request, afresh=True)

    def _pin(self, request: Request, *, afresh: bool) -> Response:
        member = self.member()
        member.require_game_master()
        board = pinning.pin(member, Marks.parse(request.data).pins, afresh=afresh)
        return reply(survey_of(board, position_of(member).places))


class OnePin(View):
    @extend_schema(responses=answers(Survey, 400, 403, 404, 422))
    def delete(self, request: Request, campaign_id: int, id: str) -> Response:
        """The game master takes out the pin of the place with this id."""
        member = self.member()
        return reply(survey_of(pinning.unpin(member, id), position_of(member).places))


class Tile(View):
    content_negotiation_class = ErrorsAsJson

    @extend_schema(responses={(200, keeping.TILE_TYPE): OpenApiTypes.BINARY, 401: Error, 404: Error})
    def get(self, request: Request, campaign_id: int, id: str, level: int, column: int, row: int) -> HttpResponse:
        """A square of the picture with this id, 512 pixels wide. Those of the last row and column are smaller."""
        return keeping.served_tile(self.account, campaign_id, id, level, column, row)


BOARD = "campaigns/<int:campaign_id>/own-board/"
urlpatterns = [
    path(BOARD, OwnBoard.as_view(), name="own_board"),
    path(f"{BOARD}pins/", Pins.as_view(), name="own_board_pins"),
    path(f"{BOARD}pins/<str:id>/", OnePin.as_view(), name="own_board_pin"),
    path(f"{BOARD}tiles/<slug:id>/<int:level>/<int:column>/<int:row>/", Tile.as_view(), name="own_board_tile"),
]
