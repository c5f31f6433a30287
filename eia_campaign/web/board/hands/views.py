"""Chooses the hand that a member has on the board, takes his gestures, and answers the panel and the plan."""

from collections.abc import Mapping

from django.http import HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.template.loader import render_to_string

from eia_campaign.accounts.access import Outsider
from eia_campaign.engine.refusals import Refusal
from eia_campaign.rules.base.setup.steps import Setup
from eia_campaign.rules.base.turns.progress import IN_ORDER, progress_of, takes_turns
from eia_campaign.schedule.drafts import prepared_by
from eia_campaign.web.board.ground import Ground
from eia_campaign.web.board.hands.correcting import Correcting
from eia_campaign.web.board.hands.gestures import Gesture
from eia_campaign.web.board.hands.hand import Hand, Plan
from eia_campaign.web.board.hands.marching import Marching
from eia_campaign.web.board.hands.setting_up import SettingUp
from eia_campaign.web.board.views import ground_asked
from eia_campaign.web.shared.page import Page, campaign_page


def powers_in_hand(page: Page) -> list[str]:
    """Lists the powers whose sheets the viewer may move, his own first."""
    viewer = page.viewer
    powers = [*page.own_powers, *page.position.power_names]
    return [power for power in dict.fromkeys(powers) if viewer.acts_for(power) and viewer.sees("forces", (power,))]


def hand_for(page: Page, ground: Ground, given: Mapping[str, object]) -> Hand:
    """Answers the hand that was asked for, or else the one for what the game is waiting on."""
    position = page.position
    way = given.get("way")
    if page.campaign.is_closed or position.clock.finished:
        return Hand(page, ground, given)
    if way == Correcting.way and page.viewer.is_game_master:
        return Correcting(page, ground, given)
    powers = powers_in_hand(page)
    if given.get("power") in powers:
        powers = [str(given["power"])]
    setting_up = position.rule(Setup).next_power(position)
    if setting_up in powers:
        return SettingUp(page, ground, {"at": given.get("at", ""), "power": setting_up})
    turn = None if setting_up else _turn_in_hand(page, powers, given)
    if turn:
        return Marching(page, ground, {"at": given.get("at", ""), **turn})
    return Hand(page, ground, given) if page.own_powers else Correcting(page, ground, given)


def _turn_in_hand(page: Page, powers: list[str], given: Mapping[str, object]) -> dict[str, object] | None:
    """Answers the turn that was asked for, or that is open, or for which orders have been left."""
    progress = progress_of(page.position)
    up = [power for power in powers if progress and progress.phase in IN_ORDER and power in progress.awaited]
    is_free_to_move = bool(page.own_powers) and not takes_turns(page.position)
    if powers and (up or is_free_to_move or given.get("way") == Marching.way):
        return {"power": [*up, *powers][0], "phase": given["phase"] if given.get("phase") in IN_ORDER else ""}
    for power in page.own_powers:
        for phase, prepared in prepared_by(page.member, power).items():
            if prepared.early and phase in IN_ORDER and not prepared.stands_still:
                return {"power": power, "phase": phase}
    return None


@campaign_page
def hand(page: Page) -> HttpResponse:
    request = page.request
    ground = ground_asked(page)
    in_hand = hand_for(page, ground, request.GET)
    refusal = None
    if request.method == "POST":
        try:
            in_hand.act(Gesture(request.POST, page.position, ground))
        except Outsider:
            raise
        except Refusal as error:
            refusal = error
        in_hand = _afresh(in_hand)
    return JsonResponse(_answer(in_hand, refusal))


def _afresh(old: Hand) -> Hand:
    """A gesture that wrote an entry has left its hand with a position that is out of date."""
    page = Page(old.page.request, old.page.campaign.pk)
    if page.campaign.seq == old.page.campaign.seq or not old.said:
        return old
    new = hand_for(page, old.ground, page.request.GET)
    new.at = old.at
    new.said = old.said
    new.undo = old.undo
    return new


def _answer(hand: Hand, refusal: Refusal | None) -> dict[str, object]:
    page = hand.page
    plan = Plan(page, hand.ground)
    hand.draw(plan)
    context = {
        "hand": hand,
        "page": page,
        "campaign": page.campaign,
        "board": page.board,
        "refusal": refusal,
        "powers": {power: page.position.name(power) for power in powers_in_hand(page)},
        "next": page.url("players:board"),
    }
    return {
        "panel": render_to_string(hand.template, context, page.request),
        "movable": hand.movable,
        "moved": plan.moved,
        "added": plan.added,
        "arrows": plan.arrows,
        "at": hand.at.id if hand.at else "",
        "said": refusal.message if refusal else hand.said,
        "refused": bool(refusal),
        "undo": "" if refusal else hand.undo,
        "seq": page.campaign.seq,
        "draft": hand.draft_mark,
        "month": str(page.position.month),
        "token": get_token(page.request),
    }
