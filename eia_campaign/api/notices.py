"""One's own channels, and what became of each notice."""

from datetime import datetime
from typing import Annotated

from django.urls import path
from drf_spectacular.utils import OpenApiParameter, extend_schema
from pydantic import BaseModel, Field
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from eia_campaign.api.errors import Error
from eia_campaign.api.views import View, answers, reply
from eia_campaign.engine import commands
from eia_campaign.engine.refusals import Malformed
from eia_campaign.schedule.notices import channels
from eia_campaign.schedule.notices.models import Channel, Fate, Level, Notice, Service
from eia_campaign.web.shared.page import whole_number

PAGE = 50
CampaignIds = Annotated[list[int], Field(max_length=1000)]


class ChannelChange(commands.Request):
    level: Level = Field(Level.MINE, strict=False)
    private: bool | None = Field(None, description="Whether it may carry secrets. By default only mail does.")
    campaigns: CampaignIds | None = Field(None, description="Null for all of yours, present and future.")


class NewChannel(ChannelChange):
    service: Service = Field(strict=False)
    address: str


class ChannelAnswer(BaseModel):
    id: int
    service: Service
    address: str = Field(description="A webhook's is masked.")
    level: Level
    private: bool
    campaigns: list[int] | None
    confirmed: bool = Field(description="False until a mailbox's reader opens the link that a test sends him.")

    @classmethod
    def of(cls, channel: Channel) -> "ChannelAnswer":
        return cls(
            **{name: getattr(channel, name) for name in ("id", "service", "level", "private", "confirmed")},
            address=channel.masked,
            campaigns=None if channel.every_campaign else sorted(channel.campaigns.values_list("pk", flat=True)),
        )


class ChannelList(BaseModel):
    results: list[ChannelAnswer]


class NoticeAnswer(BaseModel):
    id: int
    channel: int
    campaign: int | None
    subject: str
    created: datetime
    fate: Fate
    cause: str
    tries: int
    next_try: datetime | None

    @classmethod
    def of(cls, notice: Notice) -> "NoticeAnswer":
        return cls(
            **{name: getattr(notice, name) for name in ("id", "subject", "created", "fate", "cause", "tries")},
            channel=notice.channel_id,
            campaign=notice.campaign_id,
            next_try=notice.due if notice.fate == Fate.WAITING else None,
        )


class NoticeList(BaseModel):
    results: list[NoticeAnswer]
    next: str | None


class Channels(View):
    @extend_schema(operation_id="channels_list", responses=answers(ChannelList))
    def get(self, request: Request) -> Response:
        """Where your notices go."""
        return reply(ChannelList(results=[ChannelAnswer.of(each) for each in self.account.channels.all()]))

    @extend_schema(request=NewChannel, responses=answers(ChannelAnswer, 400, 422, status=201))
    def post(self, request: Request) -> Response:
        """Adds a channel. Nothing is sent until you test it or something happens."""
        new = NewChannel.parse(request.data)
        private = new.service == Service.MAIL if new.private is None else new.private
        wishes = channels.Wishes(new.level, private, new.campaigns)
        channel = channels.add(self.account, new.service, new.address, wishes)
        return reply(ChannelAnswer.of(channel), 201)


class OneChannel(View):
    @extend_schema(responses=answers(ChannelAnswer, 404))
    def get(self, request: Request, channel_id: int) -> Response:
        """One of your channels."""
        return reply(ChannelAnswer.of(channels.own_channel(self.account, channel_id)))

    @extend_schema(request=ChannelChange, responses=answers(ChannelAnswer, 400, 404))
    def patch(self, request: Request, channel_id: int) -> Response:
        """Changes the fields that you send."""
        channel = channels.own_channel(self.account, channel_id)
        sent = ChannelChange.parse(request.data)
        wishes = channels.Wishes(
            level=sent.level if "level" in sent.model_fields_set else channel.level,
            private=channel.private if sent.private is None else sent.private,
            campaigns=sent.campaigns if "campaigns" in sent.model_fields_set else ChannelAnswer.of(channel).campaigns,
        )
        channels.change(channel, wishes)
        return reply(ChannelAnswer.of(channel))

    @extend_schema(responses={204: None, 401: Error, 404: Error})
    def delete(self, request: Request, channel_id: int) -> Response:
        """Removes a channel with its notices, sent or not."""
        channels.own_channel(self.account, channel_id).delete()
        return Response(status=204)


class ChannelTest(View):
    @extend_schema(request=None, responses=answers(NoticeAnswer, 404, 422))
    def post(self, request: Request, channel_id: int) -> Response:
        """Sends a test at once, and answers its fate. An unconfirmed mailbox gets the link to confirm."""
        channel = channels.own_channel(self.account, channel_id)
        return reply(NoticeAnswer.of(channels.send_test(channel)))


class Notices(View):
    @extend_schema(
        operation_id="notices_list",
        parameters=[OpenApiParameter("before", int, description="Only notices before this one.")],
        responses=answers(NoticeList, 400),
    )
    def get(self, request: Request) -> Response:
        """Your notices and their fates, newest first, fifty a page."""
        notices = channels.notices_of(self.account)
        if "before" in request.GET:
            before = whole_number(request.GET["before"], digits=18)
            if before is None:
                raise Malformed("This must be the id of a notice.", field="before")
            notices = notices.filter(pk__lt=before)
        found = [NoticeAnswer.of(each) for each in notices[: PAGE + 1]]
        older = None
        if len(found) > PAGE:
            older = replace_query_param(request.build_absolute_uri(), "before", found[PAGE - 1].id)
        return reply(NoticeList(results=found[:PAGE], next=older))


class NoticeRetry(View):
    @extend_schema(request=None, responses=answers(NoticeAnswer, 404, 422))
    def post(self, request: Request, notice_id: int) -> Response:
        """Puts a notice that could not be delivered back in the queue, due now."""
        return reply(NoticeAnswer.of(channels.retry(self.account, notice_id)))


urlpatterns = [
    path("channels/", Channels.as_view(), name="channels"),
    path("channels/<int:channel_id>/", OneChannel.as_view(), name="channel"),
    path("channels/<int:channel_id>/test/", ChannelTest.as_view(), name="channel_test"),
    path("notices/", Notices.as_view(), name="notices"),
    path("notices/<int:notice_id>/retry/", NoticeRetry.as_view(), name="notice_retry"),
]
