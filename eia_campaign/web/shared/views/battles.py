"""Battles and sieges, each battle's report, and each leader's career. Reports are read from the log."""

from django.http import HttpResponse

from eia_campaign.engine.refusals import NotFound
from eia_campaign.rules.base.combat.sieges import SIEGES
from eia_campaign.rules.base.combat.state import BATTLES, ROLES, Field
from eia_campaign.rules.empires.hooks.leaders import RemarksOnLeader
from eia_campaign.rules.empires.results import OUTCOMES, REPORTS
from eia_campaign.rules.empires.tables import LEADERS
from eia_campaign.web.shared.page import Page, campaign_page

OF_A_BATTLE = ("battle", "tactics", "loss")  # kinds of due item
COMMANDS = (
    "battle.record",
    "battle.begin",
    "siege.set",
    "siege.record",
    "naval.record",
    "hulks.capture",
    "setup.begin",
)


@campaign_page
def battles(page: Page) -> HttpResponse:
    ended = [
        (change.key, entry)
        for entry in reversed(page.member.about(OUTCOMES.name))
        for change in entry.changes
        if change.table == OUTCOMES.name and not entry.struck
    ]
    context = {
        "commands": page.offered(COMMANDS),
        "fighting": page.position.state.rows(BATTLES),
        "sieges": page.position.state.rows(SIEGES),
        "ended": ended,
        "due": [item for item in page.board.due if item.kind in (*OF_A_BATTLE, "setup")],
    }
    return page.render("shared/battles.html", context)


@campaign_page
def report(page: Page, key: str) -> HttpResponse:
    entries, battle = page.member.about(REPORTS.name, key), page.position.state.get(BATTLES, key)
    if not entries:
        raise NotFound("There is no such battle.")
    context = {
        "key": key,
        "battle": battle,
        "sides": [(role, Field(page.position, key).name(role), battle.force(role)) for role in ROLES if battle],
        "entries": entries,
        "title": f"The battle at {battle.place}" if battle else entries[-1].title,
        "due": [item for item in page.board.due if battle and item.kind in OF_A_BATTLE and item.about == key],
    }
    return page.render("shared/report.html", context)


@campaign_page
def career(page: Page, key: str) -> HttpResponse:
    position = page.position
    if key not in position.rulebook.ranks:
        raise NotFound("There is no such leader.")
    # A month's opening tells of many people, so only his own lines of it are kept.
    entries = [
        entry.model_copy(update={"changes": tuple(each for each in entry.changes if each.key == key), "rolls": ()})
        if entry.kind == "calendar"
        else entry
        for entry in page.member.about(LEADERS.name, key)
        if not entry.struck
    ]
    context = {
        "key": key,
        "leader": position.leader(key),
        "ranks": position.rulebook.ranks[key],
        "entries": [entry for entry in entries if entry.lines or entry.kind != "calendar"],
        "remarks": [each for rule in position.rules.having(RemarksOnLeader) for each in rule.remarks_on(position, key)],
        "commands": page.offered(["leader.casualty", "leader.promote", "leader.remove", "leader.return", "leader.set"]),
    }
    return page.render("shared/career.html", context)
