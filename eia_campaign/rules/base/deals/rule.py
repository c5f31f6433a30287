"""Deals are part of the rule for wars and alliances, so that a campaign has them whenever its rules were pinned."""

from collections.abc import Iterator, Sequence

from eia_campaign.engine.changes import Change
from eia_campaign.engine.month import Month
from eia_campaign.engine.turn import Why
from eia_campaign.engine.words import listed
from eia_campaign.rules.base.deals.commands import AnswerDeal, AnswerPromise, CloseDeal, OfferDeal
from eia_campaign.rules.base.deals.due import offers_due, promises_coming, promises_due
from eia_campaign.rules.base.deals.offers import DEALS, follow_offers
from eia_campaign.rules.base.deals.promises import PROMISES, follow_promises
from eia_campaign.rules.base.diplomacy.relations import Relations
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.rule import Due, Event, rule
from eia_campaign.rules.empires.turn import Turn


@rule("base.relations", title="Wars and alliances", essential=True)
class Deals(Relations):
    """The site keeps the record of who is at war and who is allied, and of the deals that powers make."""

    commands = (*Relations.commands, OfferDeal, AnswerDeal, CloseDeal, AnswerPromise)
    reports = (DEALS, PROMISES)

    def due(self, position: Position) -> Iterator[Due]:
        if not position.clock.finished:
            yield from offers_due(position)
            yield from promises_due(position)

    def events(self, position: Position, first: Month, last: Month) -> Iterator[Event]:
        yield from super().events(position, first, last)
        yield from promises_coming(position, first, last)

    def settle(self, turn: Turn) -> None:
        # Offers lapse here and not in `month_closes`, where a secret change would earn the month an entry more.
        if turn.is_reversal:
            self._leave_offers_ended(turn)
        follow_offers(turn)
        follow_promises(turn)
        if turn.draft.parent is not None:
            self._tell_of_offers_brought_back(turn)

    def before_reversal(self, turn: Turn, changes: Sequence[Change]) -> None:
        """Lets a deal's promises go with it, even those on which something has been paid since."""
        for change in changes:
            if change.table == PROMISES.name and change.before is None and change.key in turn.state.rows(PROMISES):
                turn.store(PROMISES.name, change.key, change.after)

    def _tell_of_offers_brought_back(self, turn: Turn) -> None:
        """A rewind can undo a withdrawal, and the game master who gives it may not even see the offer."""
        brought_back = {each.key for each in turn.draft.changes if each.table == DEALS.name and each.before is None}
        for deal, offer in turn.state.rows(DEALS).items():
            if deal in brought_back:
                parties = listed(map(turn.name, offer.parties))
                why = Why(f"The offer between {parties} stands again. Withdraw from it if you no longer mean it.")
                turn.tell(offer.parties, why)

    def _leave_offers_ended(self, turn: Turn) -> None:
        """A reversal does not reopen an offer, because its parties may no longer mean it."""
        for deal in [change.key for change in turn.draft.changes if change.table == DEALS.name]:
            turn.remove(DEALS, deal)
