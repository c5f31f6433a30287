"""The console: this month, what is due, and one clear next step."""

from collections import Counter

from django.http import HttpResponse
from django.shortcuts import redirect

from eia_campaign.engine.commands import FROM_LINK
from eia_campaign.engine.entries import KINDS
from eia_campaign.ledger.commands.base import available
from eia_campaign.letters.unread import unread_count
from eia_campaign.rules.base.calendar.mid_game_start import TakingIn
from eia_campaign.rules.base.calendar.months import Months
from eia_campaign.schedule.models import Pulse
from eia_campaign.web.shared.page import Page, campaign_page

FREQUENT = (
    "battle.record",
    "siege.record",
    "war.declare",
    "peace.make",
    "alliance.create",
    "gift",
    "adjust",
    "roll",
    "ruling",
)
WITH_PLAYERS = ("round.declarations",)
MOST_ARRIVALS = 5  # more are folded into one line, so that they do not bury what else is due


def _due(page: Page) -> dict[str, object]:
    due = page.board.due
    arrivals = Counter(item.powers[0] for item in due if item.kind == "arrival")
    if arrivals.total() <= MOST_ARRIVALS:
        return {"due": due}
    return {"due": [item for item in due if item.kind != "arrival"], "arrivals": dict(arrivals)}


@campaign_page
def console(page: Page) -> HttpResponse:
    if not page.viewer.is_game_master:
        return redirect(page.home)
    position = page.position
    left = position.rule(Months).phases_left(position.clock)
    taking_in = position.find(TakingIn)
    frequent = FREQUENT + WITH_PLAYERS if page.member.holders else FREQUENT
    context = {
        "lacking": taking_in.lacking(position) if taking_in else None,
        "month_end": "end" if position.month == position.rulebook.end else str(position.month + 1),
        "next_phase": left[1] if len(left) > 1 else None,
        "frequent": page.offered(frequent),
        "no_sweep": Pulse.is_missed(),
        "unread": 0 if page.own_powers else unread_count(page.member),  # a player has it in his bar
        **_due(page),
        "latest": page.member.log(size=6).entries,
    }
    return page.render("game_master/console.html", context)


@campaign_page
def actions(page: Page) -> HttpResponse:
    """Lists every command that this viewer may give, except those that only make sense from a link."""
    groups: dict[str, list[tuple[str, str | None]]] = {heading: [] for heading in KINDS.values()}
    commands = available(page.campaign)
    for name in page.offered(commands):
        command = commands[name]
        if not any(FROM_LINK in field.metadata for field in command.own_fields().values()):
            groups[KINDS[command.kind]].append((name, command.__doc__))
    return page.render("game_master/actions.html", {"groups": {name: group for name, group in groups.items() if group}})
