"""The page of a turn's report, and the page of where the counters stand."""

from dataclasses import dataclass
from itertools import groupby

from django.http import HttpResponse

from eia_campaign.engine.text import folded
from eia_campaign.rules.base.geography.positions import positions_seen, stack_told
from eia_campaign.rules.empires.records.positions import POSITIONS_TOPIC
from eia_campaign.rules.empires.rulebook import PowerRow
from eia_campaign.web.gazette.formats import FORMATS
from eia_campaign.web.reports.files import may_remove
from eia_campaign.web.reports.report import report_of
from eia_campaign.web.shared.page import Page, campaign_page
from eia_campaign.web.shared.queries import Queries

FIRST_TO_LAST = ("interception", "sea-battle", "battle", "tactics", "retreat", "loss", "siege", "turn")  # due items


@campaign_page
def turn_report(page: Page, seq: int) -> HttpResponse:
    report = report_of(page.member, seq)
    kept = page.campaign.attachments.filter(pk__in=[file.id for file in report.files])
    is_own = page.viewer.acts_for(report.power)
    due = page.board.due_in_a_turn(report.power, *FIRST_TO_LAST) if is_own else []
    context = {
        "report": report,
        "due": sorted(due, key=lambda item: FIRST_TO_LAST.index(item.kind)),
        "queries": Queries.of(page, page.member.entry(seq)),
        "copies": [(key, each.name, report.written(each)) for key, each in FORMATS.items()],
        "removable": [file.pk for file in kept if may_remove(page.member, file) and not page.campaign.is_closed],
    }
    return page.render("reports/report.html", context)


@dataclass(frozen=True)
class Row:
    power: PowerRow
    place: str
    told: str


@campaign_page
def positions(page: Page) -> HttpResponse:
    position = page.position
    powers = position.rulebook.power
    stacks = sorted(positions_seen(position).values(), key=lambda stack: (folded(stack.place), stack.place))
    rows = [Row(powers[stack.power], stack.place, stack_told(stack, position)) for stack in stacks]
    context = {
        "wants_places": page.request.GET.get("by") == "place",
        "by_power": [(power, [row for row in rows if row.power is power]) for power in powers.values()],
        "by_place": [(place, list(here)) for place, here in groupby(rows, lambda row: row.place)],
        "may_move": page.viewer.is_game_master and not page.campaign.is_closed,
        "sees_all": page.viewer.sees(POSITIONS_TOPIC),
    }
    return page.render("reports/positions.html", context)
