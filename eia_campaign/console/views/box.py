"""From your box: the figures that are unknown or only our estimate, the most needed first."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from eia_campaign.engine.refusals import Malformed
from eia_campaign.ledger.commands.figures import EnterFigures
from eia_campaign.players.page import Page, campaign_page
from eia_campaign.rules.empires.figures import Figure
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.tables import MINORS

FOR_THE_SHEETS = ("home", "manpower", "months")


def _by_need(position: Position) -> dict[str, list[Figure]]:
    held = {key for key, minor in position.state.rows(MINORS).items() if minor.controller}
    groups: dict[str, list[Figure]] = {
        name: []
        for name in ("The status track", "The powers' income", "Minors that someone holds", "Prices", "Everything else")
    }
    track, powers, minors, prices, rest = groups.values()
    for figure in position.figures.values():
        topic, subject, *_ = figure.key.split(".")
        if figure.trust in ("unknown", "provisional") and (position.keeps_money or topic not in FOR_THE_SHEETS):
            income = powers if subject in position.rulebook.power else minors if subject in held else rest
            {"track": track, "home": income, "price": prices, "manpower": prices, "months": prices}.get(
                topic, rest
            ).append(figure)
    return {name: figures for name, figures in groups.items() if figures}


@campaign_page
def box(page: Page) -> HttpResponse:
    page.require_referee()
    sent, error = page.request.POST, ""
    typed = {key: sent[key] for key in page.position.figures if sent.get(key, "").strip()}
    if page.request.method == "POST":
        try:
            outcome = page.member.run(EnterFigures.parse({"values": typed, "pasted": sent.get("pasted", "")}))
            messages.success(page.request, f"{outcome.entries[-1].title}.")
            return redirect(page.home)
        except Malformed as fault:
            error = fault.message
    context = {"groups": _by_need(page.position), "typed": typed, "pasted": sent.get("pasted", ""), "error": error}
    return page.render("console/box.html", context)
