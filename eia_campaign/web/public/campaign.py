"""The public page. Whoever opens it sees the same, the game master too."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from eia_campaign.accounts.access import public_reader
from eia_campaign.engine.refusals import NotFound
from eia_campaign.web.gazette.issue import Gazette
from eia_campaign.web.shared.board import Board
from eia_campaign.web.shared.chart import status_chart
from eia_campaign.web.shared.page import position_of, refused


@login_not_required
def public(request: HttpRequest, campaign_id: int, chart: bool = False) -> HttpResponse:
    try:
        reader = public_reader(campaign_id)
    except NotFound as refusal:
        return refused(request, refusal)
    context: dict[str, object] = {"campaign": reader.campaign, "board": Board(position_of(reader), {})}
    if chart:
        template = "parts/chart.html" if request.headers.get("HX-Request") else "public/public_chart.html"
        return render(request, template, context | {"chart": status_chart(reader)})
    # Notes, rulings and seats are the group's own affairs, though no secret within it.
    news = [entry for entry in reader.log(size=30).entries if not (entry.lasting or entry.struck)]
    context |= {"news": news[:12], "issue": Gazette(reader.campaign).issue(), "pulse": "players:public_pulse"}
    return render(request, "public/public.html", context)
