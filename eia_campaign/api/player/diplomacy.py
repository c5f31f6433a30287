"""How a power stands with the others, and the briefing for whoever takes over its seat."""

from django.urls import path
from drf_spectacular.utils import OpenApiParameter, extend_schema
from pydantic import BaseModel, Field
from rest_framework.request import Request
from rest_framework.response import Response

from eia_campaign.api.clock import SeatView
from eia_campaign.api.views import answers, reply
from eia_campaign.engine.month import Month
from eia_campaign.engine.refusals import Malformed
from eia_campaign.rules.empires.report import (
    DueReport,
    EventReport,
    PowerReport,
    due_report,
    event_report,
    power_report,
)
from eia_campaign.rules.empires.tables import Leader, Minor
from eia_campaign.web.diplomacy.acts import Act
from eia_campaign.web.diplomacy.bargains import OpenOffer, Pledge
from eia_campaign.web.diplomacy.costs import Cost
from eia_campaign.web.diplomacy.history import History
from eia_campaign.web.diplomacy.inheritance import not_inherited
from eia_campaign.web.diplomacy.relations import Diplomacy, Relation
from eia_campaign.web.diplomacy.ties import Footing, Tie
from eia_campaign.web.shared.page import whole_number

BEFORE = OpenApiParameter("before", int, description="The `before` of the last page of history, to get the next.")


class RelationAnswer(BaseModel):
    other: str
    player: str | None
    footing: Footing
    ties: list[Tie]
    questions: list[DueReport] = Field(description="The offers, calls and debts that are open between the two.")
    offers: list[OpenOffer]
    promises: list[Pledge]

    @classmethod
    def of(cls, relation: Relation) -> "RelationAnswer":
        return cls(
            other=relation.other.key,
            player=relation.holder or None,
            footing=relation.footing,
            ties=relation.ties,
            questions=list(map(due_report, relation.questions)),
            offers=relation.offers,
            promises=relation.promises,
        )


class RelationList(BaseModel):
    results: list[RelationAnswer]


class WholeRelation(RelationAnswer):
    costs: list[Cost]
    acts: list[Act]
    history: History


class BriefingAnswer(BaseModel):
    month: Month
    phase: str
    position: PowerReport
    leaders: dict[str, Leader]
    minors: dict[str, Minor]
    relations: list[RelationAnswer]
    promises_made: list[Pledge]
    promises_owed: list[Pledge] = Field(description="What the others have promised this power.")
    due: list[DueReport]
    coming_up: list[EventReport] = Field(description="The next twelve months.")
    not_inherited: list[str] = Field(description="What stays with the account that left the seat, in words.")


class DiplomacyView(SeatView):
    def own(self) -> Diplomacy:
        return Diplomacy(self.member(), self.kwargs["power"])


class Relations(DiplomacyView):
    @extend_schema(operation_id="relations_list", responses=answers(RelationList, 404))
    def get(self, request: Request, campaign_id: int, power: str) -> Response:
        """Where your power stands with each of the others."""
        return reply(RelationList(results=list(map(RelationAnswer.of, self.own().relations))))


class OneRelation(DiplomacyView):
    @extend_schema(parameters=[BEFORE], responses=answers(WholeRelation, 400, 404))
    def get(self, request: Request, campaign_id: int, power: str, other: str) -> Response:
        """Where you stand with one power, what a war or an alliance would cost, the acts open, and your history."""
        relation = self.own().relation_with(other)
        before = whole_number(request.GET.get("before"))
        if before is None and "before" in request.GET:
            raise Malformed("`before` is the number of an entry.", field="before")
        standing = dict(RelationAnswer.of(relation))
        return reply(
            WholeRelation(**standing, costs=relation.costs, acts=relation.acts, history=relation.history(before))
        )


class Briefing(DiplomacyView):
    @extend_schema(responses=answers(BriefingAnswer, 404))
    def get(self, request: Request, campaign_id: int, power: str) -> Response:
        """All that whoever takes over this seat needs. Once its holder has read it, it no longer awaits him."""
        own = self.own()
        own.note_briefed()
        standing = own.board.standing[power]
        briefing = BriefingAnswer(
            month=own.position.month,
            phase=own.position.clock.phase,
            position=power_report(own.position, power),
            leaders={career.key: career.leader for career in standing.serving},
            minors={holding.key: holding.minor for holding in standing.minors},
            relations=list(map(RelationAnswer.of, own.relations)),
            promises_made=own.promises_made,
            promises_owed=own.promises_owed,
            due=list(map(due_report, own.due)),
            coming_up=list(map(event_report, own.coming_up)),
            not_inherited=list(not_inherited(own.position, power)),
        )
        return reply(briefing)


SEAT = "campaigns/<int:campaign_id>/seats/<slug:power>"
urlpatterns = [
    path(f"{SEAT}/relations/", Relations.as_view(), name="relations"),
    path(f"{SEAT}/relations/<slug:other>/", OneRelation.as_view(), name="relation"),
    path(f"{SEAT}/briefing/", Briefing.as_view(), name="briefing"),
]
