"""A power's money: its treasury, its quarter, its minors and the values in force for it."""

from django.http import HttpResponse

from eia_campaign.web.player.seat import seat_view
from eia_campaign.web.shared.page import Page, campaign_page
from eia_campaign.web.shared.showing import sharing


@campaign_page
def money(page: Page, power: str) -> HttpResponse:
    board = seat_view(page, power).board
    context = {"board": board, "standing": board.standing[power], "sharing": sharing(page, power, "quarter")}
    return page.render("player/money.html", context)
