"""What pages read of deals. Pass a page's position, which holds only what its viewer may see.

| To | Give |
|---|---|
| Offer, or counter | `OfferDeal(power, to, terms, until, replaces)`, with the classes of `terms.py` or their JSON |
| Accept, decline, withdraw | `AnswerDeal(power, deal, accept)`. The maker withdraws with `accept=False` |
| Pay a subsidy | The ordinary `gift`, which counts toward what is due. `due.promise_answers` has the buttons |
| Say that a promise is kept or broken | `AnswerPromise(power, promise, kept)` |

An acceptance that fails on another party's secret is refused, and the offer has then ended all the same.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from eia_campaign.engine.entries import LogEntry
from eia_campaign.engine.facts import read_fact
from eia_campaign.engine.refusals import Refusal
from eia_campaign.rules.base.deals.commands import OfferDeal
from eia_campaign.rules.base.deals.facts import DealEnded
from eia_campaign.rules.base.deals.foresight import Foresight, foresee
from eia_campaign.rules.base.deals.offers import DEALS, Offer
from eia_campaign.rules.base.deals.promises import PROMISES, Promise
from eia_campaign.rules.empires.position import Position


def offers_of(position: Position, power: str) -> dict[str, Offer]:
    """Lists the open offers of which a power is a party, by id, newest first. `term.told(position)` words a term."""
    offers = position.state.rows(DEALS)
    return {deal: offers[deal] for deal in sorted(offers, key=int, reverse=True) if power in offers[deal].parties}


def promises_of(position: Position, power: str) -> dict[str, Promise]:
    """Lists the promises and subsidies that a power owes or is owed, by id, soonest first."""
    promises = sorted(position.state.rows(PROMISES).items(), key=lambda row: row[1].due)
    return {key: promise for key, promise in promises if power in (promise.power, promise.to)}


def preview_of(position: Position, offer: Offer, power: str) -> Foresight:
    """Answers what an offer would do for one of its parties, or what that party can see to stand in its way."""
    return foresee(position, offer.terms, offer.parties, power)


def preview_of_draft(position: Position, command: OfferDeal) -> Foresight:
    """Does the same for an offer that is being composed, for the power that would make it."""
    try:
        offer = command.offer(position)
    except Refusal as refusal:
        return Foresight(obstacle=refusal)
    return preview_of(position, offer, command.power)


@dataclass(frozen=True)
class EndedDeal:
    offer: Offer
    ending: DealEnded
    entry: LogEntry
    """The entry that ended it."""


def ended_deals(entries: Iterable[LogEntry]) -> dict[str, EndedDeal]:
    """Finds the offers that have ended, by id, latest first.

    They are not in the state, so pass `reader.about(DEALS.name, whole=False)`, or `reader.about(DEALS.name, deal)`.
    """
    ended = {}
    for entry in entries:
        for change in entry.changes:
            ending = read_fact(change.fact) if change.table == DEALS.name else None
            if isinstance(ending, DealEnded) and not entry.struck:
                ended[change.key] = EndedDeal(DEALS.read(change.before), ending, entry)
    return dict(reversed(ended.items()))
