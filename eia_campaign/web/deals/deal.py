"""One offer, open or ended, as one of its parties sees it."""

from collections.abc import Iterator
from dataclasses import dataclass

from eia_campaign.engine.changes import PRIVATE, Change
from eia_campaign.engine.entries import LogEntry
from eia_campaign.engine.facts import read_fact
from eia_campaign.engine.month import Month
from eia_campaign.ledger.reader import Reader
from eia_campaign.rules.base.deals.facts import PromiseSettled
from eia_campaign.rules.base.deals.offers import DEALS, Offer
from eia_campaign.rules.base.deals.promises import PROMISES
from eia_campaign.rules.base.deals.reading import EndedDeal, ended_deals
from eia_campaign.rules.empires.position import Position
from eia_campaign.web.deals.comparing import Clause, clauses_of
from eia_campaign.web.shared.page import Page, position_of

ENDINGS = {
    "struck": "carried out",
    "countered": "countered",
    "declined": "declined",
    "withdrawn": "withdrawn",
    "lapsed": "lapsed",
    "war": "ended by war",
    "failed": "failed",
}


@dataclass(frozen=True)
class Deal:
    id: str
    offer: Offer
    position: Position
    ended: EndedDeal | None = None
    is_undone: bool = False
    """A rewind or a reversal has taken it back."""

    @property
    def is_open(self) -> bool:
        return not (self.ended or self.is_undone)

    @property
    def is_struck(self) -> bool:
        return bool(self.ended and self.ended.ending.how == "struck")

    @property
    def causes(self) -> list[Change]:
        """Lists what this party was told of why it failed."""
        if not self.ended or self.ended.ending.how != "failed":
            return []
        return [line for line in self.ended.entry.lines if not line.fact]

    @property
    def standing(self) -> str:
        """Says in a word or two how it stands."""
        if self.is_undone:
            return "taken back"
        if self.ended:
            return ENDINGS[self.ended.ending.how]
        return "open" if self.offer.awaited else "agreed"

    @property
    def ending(self) -> str:
        return self.ended.ending.told(self.position) if self.ended else ""

    @property
    def month(self) -> Month:
        """When it ended, or else when it was offered."""
        return Month(self.ended.entry.period) if self.ended else self.offer.month

    @property
    def clauses(self) -> list[Clause]:
        return clauses_of(self.position, self.offer.terms)

    @property
    def awaited(self) -> list[str]:
        return [self.position.name(power) for power in self.offer.awaited]

    @property
    def parties(self) -> list[str]:
        return [self.position.name(power) for power in self.offer.parties]

    @property
    def maker(self) -> str:
        return self.position.name(self.offer.power)


def find_deal(reader: Reader, id: str) -> Deal | None:
    """Finds an offer in the state, or else in the log. Another's is not found, exactly as one that never was."""
    position = position_of(reader)
    if offer := position.state.get(DEALS, id):
        return Deal(id, offer, position)
    entries = reader.about(DEALS.name, id) if id.isdecimal() else []
    if ended := ended_deals(entries).get(id):
        return Deal(id, ended.offer, position, ended)
    for entry in entries:
        for change in entry.changes:
            if (change.table, change.key) == (DEALS.name, id) and change.after:
                return Deal(id, DEALS.read(change.after), position, is_undone=True)
    return None


def past_deals(reader: Reader) -> list[Deal]:
    """Lists the offers that have ended, latest first. One that was countered is reached from its successor."""
    position = position_of(reader)
    ended = ended_deals(reader.about(DEALS.name, whole=False))
    return [Deal(id, each.offer, position, each) for id, each in ended.items() if each.ending.how != "countered"]


def what_followed(reader: Reader, id: str) -> Iterator[tuple[LogEntry, str]]:
    """Lists how each of a deal's payments and promises came out, oldest first."""
    for entry in reader.about(PROMISES.name, whole=False):
        for line in entry.lines:
            news = read_fact(line.fact)
            if isinstance(news, PromiseSettled) and news.deal == id and not entry.struck:
                yield entry, line.text


def bargains_for(page: Page, power: str) -> bool:
    """Tells whether the viewer may deal for a power. A game master who has given up his sight may not."""
    return page.viewer.acts_for(power) and page.viewer.sees(PRIVATE, (power,))
