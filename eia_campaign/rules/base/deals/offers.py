"""An offer that is open. Only its parties see it, and it leaves the state as soon as it ends."""

from itertools import combinations

from eia_campaign.engine.changes import PRIVATE
from eia_campaign.engine.month import Month
from eia_campaign.engine.state import Table
from eia_campaign.engine.turn import Why
from eia_campaign.engine.values import Record
from eia_campaign.rules.base.deals.facts import DealEnded, Ending
from eia_campaign.rules.base.deals.terms import Term
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.tables import pair
from eia_campaign.rules.empires.turn import Turn


class Offer(Record):
    power: str
    """The party that made it."""
    to: tuple[str, ...]
    terms: tuple[Term, ...]
    accepted: tuple[str, ...]
    """The parties that have accepted, beginning with its maker."""
    month: Month
    until: Month
    """It lapses as this month closes, unless all have accepted."""
    replaces: str | None = None
    wars: tuple[str, ...] = ()
    """The wars that are already being fought between its parties. A new one ends the offer."""

    @property
    def parties(self) -> tuple[str, ...]:
        return self.power, *self.to

    @property
    def awaited(self) -> tuple[str, ...]:
        """The parties that have yet to accept. With none, the deal is agreed and waits for its phase."""
        return tuple(power for power in self.to if power not in self.accepted)


DEALS: Table[Offer] = Table(
    "deals", Offer, topic=PRIVATE, powers=lambda key, row: row.parties, kind="diplomacy", latest_wins=True, indexed=True
)


def wars_between(position: Position, parties: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(pair(*both) for both in combinations(parties, 2) if position.at_war(*both))


def end_offer(turn: Turn, deal: str, how: Ending, power: str = "") -> str:
    """Takes an offer out of the state, and answers why in words."""
    news = DealEnded(deal=deal, parties=turn.state[DEALS, deal].parties, power=power, how=how)
    turn.remove(DEALS, deal, Why(f"{news.told(turn)}.", fact=news))
    return news.told(turn)


def follow_offers(turn: Turn) -> None:
    """Ends the offers whose time is up, and those between new enemies."""
    for deal, offer in turn.state.rows(DEALS).items():
        wars = wars_between(turn, offer.parties)
        if turn.clock.finished or (offer.awaited and offer.until < turn.month):
            end_offer(turn, deal, "lapsed")
        elif set(wars) - set(offer.wars):
            end_offer(turn, deal, "war")
        elif wars != offer.wars:
            turn.set(DEALS, deal, offer.model_copy(update={"wars": wars}))
