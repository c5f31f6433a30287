"""How offers, promises and subsidies are told to one of their parties."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from eia_campaign.engine.changes import Change
from eia_campaign.engine.words import dollars, listed
from eia_campaign.rules.base.deals.facts import (
    DealAccepted,
    DealEnded,
    DealNews,
    DealOffered,
    PromiseDue,
    PromiseNews,
    PromiseSettled,
)
from eia_campaign.rules.base.deals.offers import DEALS
from eia_campaign.rules.base.deals.promises import PROMISES
from eia_campaign.rules.base.deals.reading import offers_of
from eia_campaign.rules.empires.position import Position
from eia_campaign.web.player.news.items import Matter, Point, Weight


def open_matters(position: Position, power: str) -> Iterator[Matter]:
    """Lists what has not been settled yet. The news of how a matter began goes once it is settled."""
    for deal, offer in offers_of(position, power).items():
        yield Matter("offer", deal)
        if power in offer.awaited:
            yield Matter("answer", deal, power)
    for promise in position.state.rows(PROMISES).values():
        if promise.is_due(position):
            yield Matter("subsidy" if promise.amount else "promise", promise.deal, promise.power)


class Bargains:
    def __init__(self, position: Position, power: str) -> None:
        self.position = position
        self.name = position.name
        self.power = power

    def of_deal(self, news: DealNews) -> Point | None:
        deal = news.deal
        is_anothers = news.power not in ("", self.power)
        match news:
            case DealEnded(how="countered"):
                return None  # the new offer is the news
            case DealEnded():
                weight, text = self._ending(news)
                return Point(weight, text, deal=deal)
            case DealOffered() if is_anothers:
                text = f"{self.name(news.power)} made you {'a new' if news.replaces else 'an'} offer"
                return Point(Weight.WORD, text, deal=deal, lasts=Matter("answer", deal, self.power))
            case DealAccepted() if is_anothers:
                text = f"{self.name(news.power)} accepted a deal with you, which is not yet carried out"
                return Point(Weight.WORD, text, deal=deal, lasts=Matter("offer", deal))
        return Point(Weight.NOTABLE, news.told(self.position), deal=deal, lasts=Matter("offer", deal))

    def of_promise(self, news: PromiseNews, received: Decimal) -> Point:
        """`received` is the money that the same entry brought him."""
        whose = self._whose(news)
        if isinstance(news, PromiseDue):
            due = Matter(news.what, news.deal, news.power)
            return Point(Weight.NOTABLE, f"{whose} fell due", deal=news.deal, lasts=due)
        assert isinstance(news, PromiseSettled)
        if news.outcome == "war":
            weight, text = Weight.NOTABLE, f"{whose} was ended by war"
        elif news.to == self.power:
            weight, text = self._owed_to_him(news, received)
        elif news.outcome == "kept":
            weight, text = Weight.NOTABLE, f"{whose} was {'paid' if news.payment else 'kept'}"
        else:
            failing = "broken" if news.outcome == "broken" else "unanswered"
            weight, text = Weight.WORD, f"{whose} was marked as {'unpaid' if news.payment else failing}"
        return Point(weight, text, deal=news.deal)

    def brought_back(self, changes: Sequence[Change]) -> Iterator[Point]:
        """Tells of the offers that a rewind has opened again. He may have withdrawn one, and be held to it now."""
        for change in changes:
            if change.table == DEALS.name and change.before is None and self.power in change.powers:
                text = f"An offer between you and {self._others(change.powers)} stands again"
                yield Point(Weight.UNDONE, text, deal=change.key, lasts=Matter("offer", change.key))

    def _others(self, parties: Sequence[str]) -> str:
        return listed(self.name(party) for party in parties if party != self.power)

    def _ending(self, news: DealEnded) -> tuple[Weight, str]:
        others = self._others(news.parties)
        match news.how:
            case "struck":
                return Weight.TREATY, f"You struck a deal with {others}"
            case "failed":
                return Weight.LOSS, f"Your deal with {others} could not be carried out"
            case "lapsed":
                return Weight.NOTABLE, f"An offer between you and {others} lapsed"
            case "war":
                return Weight.NOTABLE, f"War ended an offer between you and {others}"
        deed = "declined" if news.how == "declined" else "withdrew from"
        if news.power == self.power:
            return Weight.NOTABLE, f"You {deed} a deal with {others}"
        return Weight.WORD, f"{self.name(news.power)} {deed} a deal with you"

    def _whose(self, news: PromiseNews) -> str:
        if news.power == self.power:
            return f"Your {news.what} to {self.name(news.to)}"
        return f"{self.name(news.power)}'s {news.what} to you"

    def _owed_to_him(self, news: PromiseSettled, received: Decimal) -> tuple[Weight, str]:
        giver = self.name(news.power)
        if news.outcome == "kept" and news.payment:
            gift = f", giving {dollars(received)}" if received > 0 else ""
            return Weight.GAIN, f"{giver} paid you its subsidy{gift}"
        if news.outcome == "kept":
            return Weight.GAIN, f"{giver} kept a promise to you"
        if news.payment:
            return Weight.LOSS, f"{giver} did not pay you its subsidy"
        deed = "broke a promise to you" if news.outcome == "broken" else "left a promise to you unanswered"
        return Weight.LOSS, f"{giver} {deed}"
