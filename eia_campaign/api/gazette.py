"""A month's gazette, as data and as text to paste."""

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from eia_campaign.api.views import MONTH, View, answers, reply
from eia_campaign.web.gazette.formats import FORMATS
from eia_campaign.web.gazette.issue import Gazette, Issue


class GazetteAnswer(Issue):
    markdown: str
    bbcode: str
    text: str


class GazetteIssue(View):
    @extend_schema(parameters=[MONTH], responses=answers(GazetteAnswer, 400, 404))
    def get(self, request: Request, campaign_id: int) -> Response:
        """A month's gazette, by default this month's. It tells no strength, and is the same for every member."""
        issue = Gazette(self.member().campaign, for_members=True).issue(self.month())
        texts = {key: each.write(issue) for key, each in FORMATS.items()}
        return reply(GazetteAnswer(**dict(issue), **texts))


urlpatterns = [path("campaigns/<int:campaign_id>/gazette/", GazetteIssue.as_view(), name="gazette")]
