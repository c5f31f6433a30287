"""What touched one power, as its player's home tells it."""

from django.urls import path
from drf_spectacular.utils import OpenApiParameter, extend_schema
from pydantic import BaseModel, Field
from rest_framework.request import Request
from rest_framework.response import Response

from eia_campaign.api.views import View, answers, reply
from eia_campaign.engine.month import Month
from eia_campaign.engine.refusals import Malformed, NotFound
from eia_campaign.ledger.reader import Reader
from eia_campaign.web.player.news.digest import digest_of
from eia_campaign.web.shared.page import whole_number


class NewsItem(BaseModel):
    seq: int = Field(description="The entry that it comes from.")
    month: Month
    weight: int = Field(description="The greater, the more it matters. Only the order has a meaning.")
    text: str
    detail: str
    deal: str | None = Field(description="The id of the deal that it is about, if any.")


class NewsAnswer(BaseModel):
    results: list[NewsItem]
    others: int = Field(description="How many entries gave no item.")
    complete: bool = Field(description="False if a limit was reached, so that the log may hold more news.")
    seq: int = Field(description="The latest entry. Send it as `after` next time.")


class PowerNews(View):
    @extend_schema(
        parameters=[OpenApiParameter("after", int, description="By default, where the news on his home begins.")],
        responses=answers(NewsAnswer, 400, 404),
    )
    def get(self, request: Request, campaign_id: int, power: str) -> Response:
        """What touched a power, weightiest first, for its player and the game master. It marks nothing as seen."""
        member = self.member()
        if power not in member.game.power_names or not member.viewer.acts_for(power):
            raise NotFound("That news is its player's and the game master's.", field="power")
        seat = member.own_seat(power)
        after = seat.news_after if seat else 0
        if "after" in request.GET:
            asked = whole_number(request.GET["after"])
            if asked is None:
                raise Malformed("This must be the number of an entry.", field="after")
            after = asked
        reader = Reader(member.campaign, member.viewer.over_the_shoulder_of(power))
        digest = digest_of(reader, power, member.holders.get(power, ""), after)
        items = [
            NewsItem(
                seq=each.seq,
                month=Month(each.period),
                weight=each.weight,
                text=each.text,
                detail=each.detail,
                deal=each.deal or None,
            )
            for each in digest.items
        ]
        return reply(NewsAnswer(results=items, others=digest.others, complete=digest.complete, seq=member.campaign.seq))


urlpatterns = [path("campaigns/<int:campaign_id>/seats/<slug:power>/news/", PowerNews.as_view(), name="news")]
