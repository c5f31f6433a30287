"""The politics page, and the Council's, which is made to be shown on a screen in front of the group."""

from dataclasses import dataclass

from django.http import HttpResponse

from eia_campaign.engine.refusals import NotFound
from eia_campaign.rules.base.turns.sealed_rounds import ROUNDS
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.rulebook import PowerRow
from eia_campaign.rules.nebo.conditions import Proposal, propose
from eia_campaign.rules.nebo.council import VERDICTS, Council
from eia_campaign.rules.nebo.envelopes import ENVELOPES, LISTS, TIERS, Envelope, Envelopes, contents
from eia_campaign.web.shared.page import Page, campaign_page

COMMANDS = (
    "war.declare", "peace.make", "peace.sue", "alliance.create", "alliance.offer", "alliance.break", "gift",
    "access.grant", "access.withdraw", "movement.combine", "round.declarations", "round.bids", "vp.deduct",
)  # fmt: skip


@campaign_page
def politics(page: Page) -> HttpResponse:
    return page.render("shared/politics.html", {"commands": page.offered(COMMANDS)})


@dataclass(frozen=True)
class Shown:
    points: int
    text: str
    proposal: Proposal | None
    met: bool | None
    """None until the verdict."""


@dataclass(frozen=True)
class Card:
    power: PowerRow
    envelope: Envelope | None
    conditions: list[Shown]
    judged: bool


def _card(position: Position, power: PowerRow) -> Card:
    envelope, verdict = position.state.get(ENVELOPES, power.key), position.state.get(VERDICTS, power.key)
    opened = contents(envelope.receipt) if envelope and envelope.receipt else {}
    conditions = [
        Shown(
            position.rule(Envelopes).points[tier],
            condition.text,
            propose(position, power.key, condition.text),
            None if verdict is None else tier in verdict,
        )
        for tier, condition in opened.items()
    ]
    return Card(power, envelope, conditions, verdict is not None)


@campaign_page
def council(page: Page) -> HttpResponse:
    position, rule = page.position, page.position.find(Council)
    if not rule:
        raise NotFound("This campaign does not end with a Council.")
    sitting, points = rule.sitting(position), position.rule(Envelopes).points
    votes = [f"round/{key}" for key, round in position.state.rows(ROUNDS).items() if round.rule == rule.id]
    context = {
        "sitting": sitting,
        "in_session": sitting and sitting.votes is not None and not sitting.closed,
        "cards": [_card(position, power) for power in position.rulebook.power.values()],
        "ranking": rule.ranking(position),
        "any_judged": bool(position.state.rows(VERDICTS)),
        "all_judged": not rule.unjudged(position),
        "lists": [
            (key, position.name(key), [(tier, points[tier], lists.of(tier)) for tier in TIERS])
            for key, lists in position.state.rows(LISTS).items()
        ],
        "fixed": bool(position.state.rows(ENVELOPES)),
        "due": [item for item in page.board.due if (item.id in votes if sitting else item.id.startswith("envelopes"))],
    }
    return page.render("shared/council.html", context)
