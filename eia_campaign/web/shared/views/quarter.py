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
from eia_campaign.web.shared.downloads import FORMATS, Cell
from eia_campaign.web.shared.page import Page, campaign_page
from eia_campaign.web.shared.quarters import ArrangedStatement, arranged_statements, trends
from eia_campaign.web.shared.showing import sharing


def _month(page: Page) -> Month | None:
    try:
        return Month.parse(page.request.GET["month"]) if page.request.GET.get("month") else None
    except ValueError as error:
        raise NotFound(str(error)) from None


def _download(statements: list[ArrangedStatement], power: str, format: str) -> HttpResponse:
    write, content_type = FORMATS[format]
    rows: list[list[Cell]] = []
    for each in statements:
        rows += each.rows()
        rows.append([])
    whose = power or "quarter"
    when = statements[0].statement.month if statements else "empty"
    headers = {"Content-Disposition": content_disposition_header(True, f"{whose}-{when}.{format}") or ""}
    return HttpResponse(write(rows), content_type, headers=headers)


@campaign_page
def quarter(page: Page, power: str = "") -> HttpResponse:
    position = page.position
    month = _month(page)
    borrowed = bool(power) and not page.viewer.sees(PRIVATE, (power,))
    if borrowed and not page.viewer.is_shown(STATEMENTS.name, (power,)):
        raise NotFound("That statement is not yours to see.")
    statements = arranged_statements(page.member, power, month)
    months = position.rule(Months)
    format = page.request.GET.get("format", "")
    if format in FORMATS:
        return _download(statements, power, format)
    posted = position.state.get(POSTED, "last")
    sharers = [power] if power else list(page.own_powers)
    context = {
        "power": position.rulebook.power.get(power),
        "statements": statements,
        "borrowed": borrowed,
        "sharings": [sharing(page, each, "quarter") for each in sharers],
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
