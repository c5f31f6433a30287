"""Checking, comparing and printing a variant."""

from typing import Literal

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from pydantic import BaseModel
from rest_framework.request import Request
from rest_framework.response import Response

from eia_campaign.api.errors import Error
from eia_campaign.api.views import View, answers, reply
from eia_campaign.engine.refusals import Impossible, Malformed
from variants import review
from variants.checking import check
from variants.comparing.comparison import compare
from variants.pages.booklet import booklet

WITH = OpenApiParameter("with", int, description="The id of another version or draft.")
BASE = OpenApiParameter("base", bool, description="Whether to print the base game's charts too.")


class CheckFinding(BaseModel):
    level: Literal["wrong", "odd"]
    table: str
    text: str


class CheckAnswer(BaseModel):
    playable: bool
    results: list[CheckFinding]


class VersionDifference(BaseModel):
    group: str
    table: str
    what: Literal["added", "removed", "changed"]
    subject: str
    text: str


class VersionDifferences(BaseModel):
    old: int
    new: int
    results: list[VersionDifference]


class Check(View):
    @extend_schema(parameters=[WITH], responses=answers(CheckAnswer, 400, 404))
    def get(self, request: Request, layer_id: int) -> Response:
        """What is wrong or odd in a version or a draft, alone or together with another layer."""
        partner = review.visible(self.account, request.GET["with"]) if "with" in request.GET else None
        layers = review.together(review.visible(self.account, layer_id), partner)
        found = [CheckFinding(level=each.level, table=each.table, text=each.text) for each in check(layers)]
        return reply(CheckAnswer(playable=all(each.level != "wrong" for each in found), results=found))


class Compare(View):
    @extend_schema(parameters=[WITH], responses=answers(VersionDifferences, 400, 404))
    def get(self, request: Request, layer_id: int) -> Response:
        """How this differs from another, by default from the version before it."""
        new = review.visible(self.account, layer_id)
        other = request.GET.get("with")
        old = review.predecessor(self.account, new) if other is None else review.visible(self.account, other)
        if not old:
            raise Malformed("This has no earlier version. Name another to compare it with.", field="with")
        results = [
            VersionDifference(group=group.title, table=each.table, what=each.what, subject=each.subject, text=each.text)
            for group in compare(old, new)
            for each in group.differences
        ]
        return reply(VersionDifferences(old=old.pk, new=new.pk, results=results))


class Booklet(View):
    @extend_schema(
        parameters=[BASE], responses={(200, "text/html"): OpenApiTypes.STR, **dict.fromkeys((401, 404, 422), Error)}
    )
    def get(self, request: Request, layer_id: int) -> HttpResponse:
        """The booklet as one HTML document, without the frame of the site."""
        layer = review.visible(self.account, layer_id)
        printed = booklet(layer, with_base=request.GET.get("base") == "true")
        if not printed:
            raise Impossible("This draft cannot be printed yet. Check it to learn why.")
        return render(request, "variants/booklet/alone.html", {"layer": layer, "booklet": printed})


urlpatterns = [
    path("workshop/<int:layer_id>/check/", Check.as_view(), name="variant_check"),
    path("workshop/<int:layer_id>/compare/", Compare.as_view(), name="variant_compare"),
    path("workshop/<int:layer_id>/booklet/", Booklet.as_view(), name="variant_booklet"),
]
