"""The page on which an offer, or a counter-offer, is composed."""

from django.http import HttpResponse

from eia_campaign.engine.commands import Command
from eia_campaign.engine.refusals import NotFound
from eia_campaign.ledger.writer import Outcome
from eia_campaign.rules.base.deals.commands import MOST_TERMS, OfferDeal
from eia_campaign.web.actions.action_form import ActionForm
from eia_campaign.web.actions.page import ActionPage, page_of
from eia_campaign.web.deals.comparing import clauses_of
from eia_campaign.web.deals.deal import Deal, bargains_for, find_deal
from eia_campaign.web.deals.draft import EDITS, Draft
from eia_campaign.web.deals.offer_form import OfferForm
from eia_campaign.web.shared.page import Page, as_seat, local_address, position_of


@page_of(OfferDeal)
class ComposerPage(ActionPage):
    """A link may name `power`, each of `to`, and in `replaces` an offer whose terms to start from."""

    template = "deals/composer.html"

    def __init__(self, page: Page, declared: type[Command]) -> None:
        super().__init__(page, declared)
        self.is_posted = self.request.method == "POST"
        self.sent = self.request.POST if self.is_posted else self.request.GET
        self.power = self.sent.get("power") or page.seat_in_hand
        self.earlier: Deal | None = None

    def respond(self) -> HttpResponse:
        page = self.page
        powers = [row for key, row in page.board.powers.items() if bargains_for(page, key)]
        if any(row.key == self.power for row in powers):
            return super().respond()
        if self.is_posted and self.power:
            raise NotFound("Only that power's player can offer a deal for it.")
        return page.render("deals/whose.html", {"powers": powers})

    def form(self) -> OfferForm:
        reader = as_seat(self.page.member, self.power)
        draft = Draft(position_of(reader), self.power, self.sent)
        self.earlier = find_deal(reader, self.sent.get("replaces", ""))
        if self.is_posted:
            draft.edit()
        elif self.earlier:
            draft.start_from(self.earlier.offer)
        replaces = self.earlier.id if self.earlier and self.earlier.is_open else None
        is_edit = any(name in self.sent for name in EDITS)
        return OfferForm(draft, replaces, checked=self.is_posted and not is_edit)

    def context(self, form: ActionForm) -> dict[str, object]:
        assert isinstance(form, OfferForm)
        position = form.position
        powers = position.rulebook.power
        return {
            "us": powers[self.power],
            "them": [powers[key] for key in form.draft.to],
            "uninvited": [row for key, row in powers.items() if key not in form.talks.parties],
            "unseated": [position.name(key) for key in form.draft.to if key not in self.page.member.holders],
            "earlier": self.earlier,
            "clauses": clauses_of(position, form.terms, self.earlier.offer.terms if self.earlier else None),
            "most_terms": MOST_TERMS,
            "too_late": position.why_too_late if position.is_too_late_for(OfferDeal) else None,
        }

    def way_back(self) -> str:
        return local_address(self.request) or self.page.url("players:deals", self.power)

    def way_on(self, command: Command, done: Outcome) -> str:
        return f"{self.page.url('players:deal', done.entries[-1].seq)}?power={self.power}"

    def message(self, command: Command, done: Outcome) -> str:
        return f"{done.entries[-1].title}."
