"""What players need in order to trust the table: the dice, and the sheets that allies show each other."""

from django.urls import path
from drf_spectacular.utils import extend_schema
from pydantic import BaseModel
from rest_framework.request import Request
from rest_framework.response import Response

from eia_campaign.api.views import View, answers, reply
from eia_campaign.ledger.dice.record import DiceRecord, dice_record
from eia_campaign.rules.empires.records.showing import SHOWN, Shown


class ShownList(BaseModel):
    results: list[Shown]


class Dice(View):
    @extend_schema(responses=answers(DiceRecord, 404))
    def get(self, request: Request, campaign_id: int) -> Response:
        """Every roll, checked, with each hash, each secret that has been shown, and each power's luck."""
        return reply(dice_record(self.member()))


class ShownSheets(View):
    @extend_schema(responses=answers(ShownList, 404))
    def get(self, request: Request, campaign_id: int) -> Response:
        """The sheets that you show to allies, and they to you. The state and the quarter then include them."""
        return reply(ShownList(results=list(self.member().state.rows(SHOWN).values())))


urlpatterns = [
    path("campaigns/<int:campaign_id>/dice/", Dice.as_view(), name="dice"),
    path("campaigns/<int:campaign_id>/shown/", ShownSheets.as_view(), name="shown"),
]
