"""Carrying out a deal that all have accepted: every term in one entry, or none."""

from dataclasses import replace

from eia_campaign.engine.refusals import Refusal
from eia_campaign.engine.turn import Why
from eia_campaign.rules.base.deals.checking import checked_term
from eia_campaign.rules.base.deals.foresight import foresee, in_order
from eia_campaign.rules.base.deals.offers import DEALS, Offer, end_offer
from eia_campaign.rules.empires.turn import Turn


def can_be_carried_out(turn: Turn, deal: str) -> bool:
    """Tries the deal on the whole state. The answer may rest on a secret, so an offer that fails must end."""
    try:
        _carry_out(Turn.trial(turn), deal, turn.state[DEALS, deal])
    except Refusal:
        return False
    return True


def strike(turn: Turn, deal: str, power: str = "") -> str:
    offer = turn.state[DEALS, deal]
    # The parties act, even if it was the game master or the clock that gave the last word.
    turn.sender = replace(turn.sender, powers=frozenset(offer.parties), referee=False, sees_all=False)
    title = end_offer(turn, deal, "struck", power)
    public_acts = _carry_out(turn, deal, offer)
    turn.keep_private(offer.parties, public_title=". ".join(dict.fromkeys(public_acts)))
    return title


def give_up(turn: Turn, deal: str) -> str:
    """Ends a deal that cannot be carried out. Each party is told the cause only if it could see that for itself."""
    offer = turn.state[DEALS, deal]
    title = end_offer(turn, deal, "failed")
    for power in offer.parties:
        if obstacle := foresee(turn, offer.terms, offer.parties, power).obstacle:
            why = Why(f"The cause, as {turn.name(power)} knows: {obstacle.message}", obstacle.rule)
            turn.tell((power,), why)
    turn.keep_private(offer.parties)
    return title


def _carry_out(turn: Turn, deal: str, offer: Offer) -> list[str]:
    """Answers what the public is told of each act. Consent is checked again, since land may have changed hands."""
    told = [checked_term(turn, term, offer.accepted).carry_out(turn, deal) for term in in_order(offer.terms)]
    return [text for text in told if text]
