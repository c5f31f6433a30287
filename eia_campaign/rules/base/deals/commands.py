"""The commands of a deal. Their entries are private, until one carries out acts that everyone may see."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, ValidationError, ValidatorFunctionWrapHandler, field_validator

from eia_campaign.engine.audiences import Viewer
from eia_campaign.engine.commands import FROM_LINK, RARE, Command
from eia_campaign.engine.month import Month
from eia_campaign.engine.picks import ACTING_POWER, ANY_POWER, ActingPower
from eia_campaign.engine.refusals import Impossible, Malformed
from eia_campaign.engine.turn import Why
from eia_campaign.engine.values import Name
from eia_campaign.engine.words import listed
from eia_campaign.rules.base.deals.checking import checked_terms
from eia_campaign.rules.base.deals.facts import DealAccepted, DealOffered, Outcome
from eia_campaign.rules.base.deals.foresight import Foresight, foresee
from eia_campaign.rules.base.deals.offers import DEALS, Offer, end_offer, wars_between
from eia_campaign.rules.base.deals.promises import PROMISES, settle_promise
from eia_campaign.rules.base.deals.striking import can_be_carried_out, give_up, strike
from eia_campaign.rules.base.deals.terms import SentTerm
from eia_campaign.rules.base.deals.timing import is_held_to_phases, ripe_deal
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.turn import Turn

MOST_TERMS = 20
MOST_OFFERS = 20  # that one power has made and that are still open
MOST_MONTHS = 12  # for which an offer can stand

DealId = Annotated[Name, FROM_LINK, Field(description="The number of the offer's entry, as text.")]


def _as_list(powers: object) -> object:
    return [powers] if isinstance(powers, str) else powers


def _offer_to(position: Position, deal: str, power: str, field: str) -> Offer:
    """Finds an open offer of which this power is a party. Another's is refused exactly as one that never was."""
    offer = position.state.get(DEALS, deal)
    if not offer or power not in offer.parties:
        raise Impossible(f"{position.name(power)} has no such offer open. It may have ended.", field=field)
    return offer


def _foreseen(turn: Turn, offer: Offer, power: str) -> Foresight:
    """Refuses what this party can see to be impossible. A preview then shows what the deal would do."""
    foresight = foresee(turn, offer.terms, offer.parties, power)
    if foresight.obstacle:
        raise foresight.obstacle
    if turn.is_preview:
        turn.draft.changes += foresight.changes
    return foresight


class PrivateCommand(Command):
    """A command between the parties to a deal."""

    kind = "diplomacy"
    for_players = True
    discreet = True

    def reads_secrets(self) -> bool:
        return True

    def admit(self, position: object, viewer: Viewer) -> str:
        power = super().admit(position, viewer)
        if self.override:
            raise Malformed(
                "A deal keeps to the usual rules. To set one aside, enter that act alone.", field="override"
            )
        return power


class OfferDeal(PrivateCommand):
    """Offer a deal in private. When every party has accepted, all its terms are carried out together."""

    label = "Offer a deal"

    type: Literal["deal.offer"] = "deal.offer"
    power: ActingPower
    to: Annotated[list[str], ANY_POWER, BeforeValidator(_as_list, json_schema_input_type=str | list[str])] = Field(
        min_length=1, max_length=20, description="The other party, or a list of them."
    )
    terms: list[SentTerm] = Field(min_length=1, max_length=MOST_TERMS)
    until: Month | None = Field(None, description="It lapses as this month closes. By default that is next month.")
    replaces: Name | None = Field(None, description="The open offer between the same powers that this one counters.")

    @field_validator("terms", mode="wrap")
    @classmethod
    def _name_the_term_at_fault(cls, terms: object, validate: ValidatorFunctionWrapHandler) -> object:
        try:
            return validate(terms)
        except ValidationError as error:
            fault = error.errors()[0]
            if not fault["loc"]:
                raise
            number = int(fault["loc"][0]) + 1
            if fault["type"].startswith("union_tag"):
                raise ValueError(f"Term {number} is not of a type that a deal can hold.") from None
            fields = [str(part)[:60] for part in fault["loc"][1:] if isinstance(part, str)][1:]
            where = ", ".join([f"Term {number}", *fields[-1:]])
            raise ValueError(f"{where}: {Malformed.each_of(error)[0].message}") from None

    def offer(self, position: Position) -> Offer:
        """Answers the offer that this command would make, or refuses one that makes no sense."""
        if self.power in self.to:
            raise Malformed("A power cannot make a deal with itself.", field="to")
        until = self.until or position.month + 1
        if not 0 <= until - position.month <= MOST_MONTHS:
            raise Malformed(f"An offer stands for this month, or up to {MOST_MONTHS} more.", field="until")
        parties = (self.power, *self.to)
        return Offer(
            power=self.power,
            to=tuple(self.to),
            terms=checked_terms(position, self.terms, parties),
            accepted=(self.power,),
            month=position.month,
            until=until,
            replaces=self.replaces,
            wars=wars_between(position, parties),
        )

    def run(self, turn: Turn) -> str:
        offer = self.offer(turn)
        if self.replaces:
            if set(_offer_to(turn, self.replaces, self.power, "replaces").parties) != set(offer.parties):
                raise Impossible("A counter-offer goes to the same powers as the offer.", field="to")
            end_offer(turn, self.replaces, "countered", self.power)
        if sum(each.power == self.power for each in turn.state.rows(DEALS).values()) >= MOST_OFFERS:
            raise Impossible(f"A power can have {MOST_OFFERS} offers open at a time. Withdraw one first.")
        deal = str(turn.seq)
        news = DealOffered(deal=deal, parties=offer.parties, power=self.power, replaces=self.replaces)
        turn.set(DEALS, deal, offer, Why(f"The offer stands until {offer.until.name} closes.", fact=news))
        for term in offer.terms:
            turn.tell(offer.parties, Why(f"Offered: {term.told(turn)}."))
        _foreseen(turn, offer, self.power)
        turn.keep_private(offer.parties)
        return news.told(turn)


class AnswerDeal(PrivateCommand):
    """Accept an offer or decline it. A party that has made or accepted it withdraws by declining."""

    label = "Answer an offer of a deal"

    type: Literal["deal.answer"] = "deal.answer"
    power: Annotated[str, ACTING_POWER, FROM_LINK]
    deal: DealId
    accept: bool = Field(title="Accepts")

    def run(self, turn: Turn) -> str:
        offer = _offer_to(turn, self.deal, self.power, "deal")
        turn.keep_private(offer.parties)
        has_accepted = self.power in offer.accepted
        if not self.accept:
            return end_offer(turn, self.deal, "withdrawn" if has_accepted else "declined", self.power)
        if has_accepted:
            raise Impossible(f"{turn.name(self.power)} has accepted this already.", field="accept")
        offer = offer.model_copy(update={"accepted": (*offer.accepted, self.power)})
        foresight = _foreseen(turn, offer, self.power)
        waits = foresight.waits if is_held_to_phases(turn.sender, self.power) else ""
        # A preview never tries the whole state, or it would tell for nothing what the others can afford.
        if offer.awaited or waits or turn.is_preview:
            return self._add_acceptance(turn, offer, waits)
        turn.set(DEALS, self.deal, offer)
        if can_be_carried_out(turn, self.deal):
            return strike(turn, self.deal, self.power)
        turn.failure = Impossible("The deal could not be carried out, so none of it was. The offer has ended.")
        return give_up(turn, self.deal)

    def _add_acceptance(self, turn: Turn, offer: Offer, waits: str) -> str:
        news = DealAccepted(deal=self.deal, parties=offer.parties, power=self.power)
        if offer.awaited:
            text = f"The deal waits for {listed(map(turn.name, offer.awaited))}."
        else:
            text = f"All have accepted. {waits}".strip()
        turn.set(DEALS, self.deal, offer, Why(text, fact=news))
        return news.told(turn)


class CloseDeal(PrivateCommand):
    """Carry out the oldest agreed deal whose phase has come. The site gives this by itself."""

    label = "Carry out an agreed deal"
    for_players = False

    type: Literal["deal.close"] = "deal.close"

    @classmethod
    def is_spent(cls, position: Position) -> bool:
        return not ripe_deal(position)

    def reads_secrets(self) -> bool:
        return False  # the parties have consented, and its sender is shown only what he may see

    def run(self, turn: Turn) -> str:
        turn.unveil()
        deal = ripe_deal(turn)
        if not deal:
            raise Impossible("No agreed deal can be carried out just now.")
        return strike(turn, deal) if can_be_carried_out(turn, deal) else give_up(turn, deal)


class AnswerPromise(PrivateCommand):
    """Say whether a promise was kept, or that a subsidy is not paid. Only the other party is told."""

    label = "Answer for a promise"

    type: Literal["promise.answer"] = "promise.answer"
    power: Annotated[str, ACTING_POWER, FROM_LINK] = Field(description="Either of the two.")
    promise: Annotated[Name, FROM_LINK]
    kept: bool
    due: Annotated[Month | None, FROM_LINK] = Field(
        None, description="The month of the payment that is meant, so that a late answer does not count for the next."
    )
    for_good: Annotated[bool, RARE] = Field(False, title="End the later payments too")

    def run(self, turn: Turn) -> str:
        promise = turn.state.get(PROMISES, self.promise)
        is_own = promise and self.power in (promise.power, promise.to)
        if not promise or not is_own or self.due not in (None, promise.due):
            raise Impossible(f"{turn.name(self.power)} has no such promise open. It may have ended.", field="promise")
        if self.kept and promise.amount and self.power == promise.power and turn.keeps_money:
            raise Impossible("A subsidy is paid by giving the money, once it is due.", field="kept")
        turn.keep_private((promise.power, promise.to))
        outcome: Outcome = "kept" if self.kept else "broken"
        return settle_promise(turn, self.promise, outcome, for_good=self.for_good, says=self.power)
