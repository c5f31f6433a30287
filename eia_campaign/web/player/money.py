"""A power's money: its treasury, its quarter, its minors and the values in force for it."""

from django.http import HttpResponse

from eia_campaign.engine.changes import PRIVATE
from eia_campaign.rules.empires.rule import Due
from eia_campaign.web.player.seat import seat_view
from eia_campaign.web.shared.page import Page, campaign_page
from eia_campaign.web.shared.quarters import arranged_statements
from eia_campaign.web.shared.showing import sharing


def _is_about_money(item: Due) -> bool:
    return item.kind == "overspent" or any(answer.command.kind == "money" for answer in item.answers)


@campaign_page
def money(page: Page, power: str) -> HttpResponse:
    seen = seat_view(page, power)
    board = seen.board
    sees_the_quarter = page.viewer.sees(PRIVATE, (power,))
    has_statements = sees_the_quarter and board.position.keeps_money
    context = {
        "board": board,
        "standing": board.standing[power],
        "due": [item for item in board.due_from(power) if _is_about_money(item)],
        "sees_the_quarter": sees_the_quarter,
        "statements": arranged_statements(seen.reader, power) if has_statements else [],
        "commands": page.offered(["gift"]),
        "sharing": sharing(page, power, "quarter"),
    }
    return page.render("player/money.html", context)
