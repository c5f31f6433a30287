"""What awaits an account in all its campaigns."""

from datetime import datetime

from django.urls import path
from drf_spectacular.utils import OpenApiParameter, extend_schema
from pydantic import BaseModel, Field
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from eia_campaign.api.views import View, answers, reply
from eia_campaign.engine.refusals import Malformed
from eia_campaign.rules.empires.report import AnswerReport
from eia_campaign.web.front.awaiting import CAMPAIGNS_A_PAGE, Awaiting
from eia_campaign.web.front.one_campaign import Awaited, Role
from eia_campaign.web.shared.page import whole_number

PAGE = OpenApiParameter("page", int, description=f"Each page covers {CAMPAIGNS_A_PAGE} campaigns. The first is 1.")


class AwaitedAnswer(BaseModel):
    campaign: int
    campaign_name: str
    role: Role
    power: str | None
    kind: str = Field(description="A due item's kind, or `ready`, `halted`, `briefing` or `letters`.")
    text: str
    deadline: datetime | None
    path: str = Field(description="The page on which a person can see to it.")
    answers: list[AnswerReport] = Field(description="A deputy posts these to `seats/POWER/deputy/`.")

    @classmethod
    def of(cls, item: Awaited) -> "AwaitedAnswer":
        return cls(
            campaign=item.campaign.pk,
            campaign_name=item.campaign.name,
            role=item.role,
            power=item.power.key if item.power else None,
            kind=item.kind,
            text=item.text,
            deadline=item.due_at,
            path=item.path,
            answers=list(map(AnswerReport.of, item.answers)),
        )


class AwaitedList(BaseModel):
    results: list[AwaitedAnswer]
    unread: dict[int, int] = Field(description="Your unread letters, by the id of each campaign that has some.")
    next: str | None = Field(description="The address for your next campaigns.")


class WhatAwaits(View):
    @extend_schema(parameters=[PAGE], responses=answers(AwaitedList, 400))
    def get(self, request: Request) -> Response:
        """What awaits you as a player, a deputy or a game master, with the nearest deadline first."""
        number = whole_number(request.GET.get("page", "1"))
        if not number:
            raise Malformed("A page is a whole number from 1.", field="page")
        awaiting = Awaiting(self.account, number)
        is_past_the_last = number > awaiting.page.number
        results = [] if is_past_the_last else list(map(AwaitedAnswer.of, awaiting.items))
        following = None
        if awaiting.page.has_next():
            following = replace_query_param(request.build_absolute_uri(), "page", number + 1)
        return reply(AwaitedList(results=results, unread=awaiting.unread, next=following))


urlpatterns = [path("awaiting/", WhatAwaits.as_view(), name="awaiting")]
