"""The quarter: every statement on one screen, one power's own, its downloads and its charts."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from eia_campaign.engine.changes import PRIVATE
from eia_campaign.engine.month import Month
from eia_campaign.engine.refusals import NotFound
from eia_campaign.rules.base.calendar.months import Months
from eia_campaign.rules.base.economy.plan import POSTED
from eia_campaign.rules.base.economy.posting import Quarters, adjustments
from eia_campaign.rules.base.economy.questions import QuarterQuestions
from eia_campaign.rules.empires.records.statements import STATEMENTS
from eia_campaign.web.shared.downloads import FORMATS
from eia_campaign.web.shared.page import Page, campaign_page
from eia_campaign.web.shared.quarters import arranged_statements, trends
from eia_campaign.web.shared.showing import sharing


def _month(page: Page) -> Month | None:
    try:
        return Month.parse(page.request.GET["month"]) if page.request.GET.get("month") else None
    except ValueError as error:
        raise NotFound(str(error)) from None


@campaign_page
def quarter(page: Page, power: str = "") -> HttpResponse:
    position, month = page.position, _month(page)
    borrowed = bool(power) and not page.viewer.sees(PRIVATE, (power,))
    if borrowed and not page.viewer.is_shown(STATEMENTS.name, (power,)):
        raise NotFound("That statement is not yours to see.")
    statements, months = arranged_statements(page.member, power, month), position.rule(Months)
    if (format := page.request.GET.get("format")) in FORMATS:
        write, content_type = FORMATS[format]
        name = f"{power or 'quarter'}-{statements[0].statement.month if statements else 'empty'}.{format}"
        headers = {"Content-Disposition": content_disposition_header(True, name) or ""}
        return HttpResponse(
            write([row for each in statements for row in (*each.rows(), [])]), content_type, headers=headers
        )
    posted = position.state.get(POSTED, "last")
    context = {
        "power": position.rulebook.power.get(power),
        "statements": statements,
        "borrowed": borrowed,
        "sharings": [sharing(page, each, "quarter") for each in ([power] if power else page.own_powers)],
        "month": str(month or ""),
        "next": f"{page.request.path}?month={month}" if month else page.request.path,
        "asks": position.find(QuarterQuestions),
        "kept": position.find(Quarters),
        "told": [
            (each, adjustments(position, each.power, each.statement.month))
            for each in statements
            if each.statement.account == each.power and page.viewer.sees(PRIVATE, (each.power,))
        ],
        "past": [
            each
            for each in map(Month, reversed(page.member.periods()))
            if months.ends_quarter(each) and posted and each <= posted
        ],
        "can_post": months.ends_quarter(position.month) and posted != position.month and not month,
        "at_risk": any(each.statement.loss_on and not each.statement.die for each in statements),
        "manipulation": not position.has_abolished("manipulation"),
    }
    return page.render("shared/quarter.html", context)


@campaign_page
def charts(page: Page, power: str) -> HttpResponse:
    axis, found = trends(page.member, power)
    context = {"axis": axis, "trends": found, "power": page.position.rulebook.power[power]}
    return page.render("parts/trends.html" if page.request.htmx else "shared/trends.html", context)
