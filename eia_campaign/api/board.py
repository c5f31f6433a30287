"""The board: its counters, steps and arrows as data, and as a picture that is safe to post."""

from collections.abc import Iterator
from typing import Literal

from django.http import HttpResponse
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from pydantic import BaseModel, Field
from rest_framework.request import Request
from rest_framework.response import Response

from eia_campaign.api.map import ERRORS, ErrorsAsJson
from eia_campaign.api.views import MONTH, View, answers, reply
from eia_campaign.engine.month import Month
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.armies import Stance
from eia_campaign.rules.empires.records.positions import CounterKind
from eia_campaign.web.board.counters import piles_of
from eia_campaign.web.board.downloads import board_file
from eia_campaign.web.board.history import Arrow, steps_of
from eia_campaign.web.board.moment import moment_of, step_asked
from eia_campaign.web.map.files import PNG, SVG
from eia_campaign.web.shared.page import position_of

AFTER = OpenApiParameter("after", int, description="The `seq` of one of a month's `steps`, in place of `month`.")
BOX = OpenApiParameter(
    "box", str, description="A window, as x,y,width,height in kilometres from the map's top left corner."
)


def _is_unseen(value: object) -> bool:
    return value is None


class BoardCounter(BaseModel):
    piece: str = Field(
        description="The key of the piece or the leader. For a counter that you may not look under, it is made from "
        "what anyone sees, so it changes when the counter moves."
    )
    power: str
    kind: CounterKind | Literal["leader"]
    at: str | None = Field(description="The id of its place, or null if the map lacks that place.")
    stance: Stance | None = Field(description="A leader has none.")
    place: str = Field(description="The name of its place.")
    minor: str | None = Field(description="The minor that owns it, if its power only plays it.")
    count: int = Field(description="More than 1 only for depots and Cossacks that stand together.")
    name: str | None = Field(None, exclude_if=_is_unseen, description="Absent unless you may see which piece it is.")
    factors: dict[str, int] | None = Field(None, exclude_if=_is_unseen, description="Absent unless you may see them.")


class BoardStep(BaseModel):
    seq: int
    title: str
    power: str | None


class BoardArrow(BaseModel):
    power: str
    places: list[str] = Field(description="The ids of its start, any stops and its end.")
    text: str
    seq: int = Field(description="The entry that made the move.")
    has_report: bool = Field(description="That entry is under `reports/`.")

    @classmethod
    def of(cls, arrow: Arrow) -> "BoardArrow":
        places = [place.id for place in arrow.places]
        return cls(power=arrow.power, places=places, text=arrow.told, seq=arrow.seq, has_report=arrow.has_report)


class BoardAnswer(BaseModel):
    seq: int = Field(description="The last entry that this board takes in.")
    month: Month
    results: list[BoardCounter]
    steps: list[BoardStep] = Field(description="The month's opening, and each entry of it in which you saw a change.")
    arrows: list[BoardArrow] = Field(description="The step's moves or, for the present, each power's last turns.")


def _counters(position: Position) -> Iterator[BoardCounter]:
    for pile in piles_of(position).values():
        at = pile.place.id if pile.place else None
        for counter in pile.counters:
            piece = counter.piece
            name = piece.name if piece else None
            yield BoardCounter(
                piece=counter.id,
                power=counter.power,
                kind=counter.kind,
                at=at,
                stance=counter.stance,
                place=pile.name,
                minor=counter.minor,
                count=counter.count,
                name=position.leader(counter.id).name if counter.kind == "leader" else name,
                factors=piece.factors if piece else None,
            )


class Board(View):
    @extend_schema(operation_id="campaigns_board", parameters=[MONTH, AFTER], responses=answers(BoardAnswer, 400, 404))
    def get(self, request: Request, campaign_id: int) -> Response:
        """The counters that you see now, as a month opened, or after a step."""
        member = self.member()
        position_of(member)  # another game has no board, whatever is asked
        moment = moment_of(member, step_asked(member, request.query_params))
        month = moment.position.month
        steps = steps_of(member, month.index)
        answer = BoardAnswer(
            seq=moment.seq,
            month=month,
            results=list(_counters(moment.position)),
            steps=[BoardStep(seq=step.seq, title=step.title, power=step.power or None) for step in steps],
            arrows=list(map(BoardArrow.of, moment.arrows)),
        )
        return reply(answer)


class BoardSvg(View):
    content_negotiation_class = ErrorsAsJson

    @extend_schema(
        operation_id="campaigns_board_svg", parameters=[MONTH, AFTER, BOX], responses={(200, SVG): str, **ERRORS}
    )
    def get(self, request: Request, campaign_id: int) -> HttpResponse:
        """The board with only what the whole table knows, and no strength. Each pile has `data-place`."""
        return board_file(request, self.member(), "svg")


class BoardPng(View):
    content_negotiation_class = ErrorsAsJson

    @extend_schema(
        operation_id="campaigns_board_png",
        parameters=[MONTH, AFTER, BOX],
        responses={(200, PNG): OpenApiTypes.BINARY, **ERRORS},
    )
    def get(self, request: Request, campaign_id: int) -> HttpResponse:
        """The same board as a PNG."""
        return board_file(request, self.member(), "png")


urlpatterns = [
    path("campaigns/<int:campaign_id>/board/", Board.as_view(), name="board"),
    path("campaigns/<int:campaign_id>/board.svg", BoardSvg.as_view(), name="board_svg"),
    path("campaigns/<int:campaign_id>/board.png", BoardPng.as_view(), name="board_png"),
]
