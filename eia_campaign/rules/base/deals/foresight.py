"""What a deal would do, as far as one party can tell. It is worked out from that party's view alone."""

from collections.abc import Sequence
from dataclasses import dataclass

from eia_campaign.engine.audiences import Viewer, view
from eia_campaign.engine.changes import Change
from eia_campaign.engine.refusals import Impossible, Refusal
from eia_campaign.rules.base.deals.checking import checked_term
from eia_campaign.rules.base.deals.promises import PROMISES
from eia_campaign.rules.base.deals.terms import GiftTerm, Term
from eia_campaign.rules.base.deals.timing import why_it_waits
from eia_campaign.rules.base.economy.gifts import Gifts
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.turn import Turn

MOST_PROMISES = 100  # that one power owes at a time


@dataclass(frozen=True)
class Foresight:
    changes: Sequence[Change] = ()
    """What the party would see of the deal's entry."""
    obstacle: Refusal | None = None
    """Why the deal cannot be carried out, if the party can tell. Another's secret may still stand in the way."""
    waits: str = ""
    """Why it would not be carried out at once, if all accepted now."""

    @property
    def lines(self) -> list[Change]:
        return [change for change in self.changes if change.text]


def in_order(terms: Sequence[Term]) -> list[Term]:
    return sorted(terms, key=lambda term: term.rank)


def foresee(position: Position, terms: Sequence[Term], parties: Sequence[str], power: str) -> Foresight:
    """Tries the terms on what `power` sees, whatever more the position holds. So no answer can tell a secret."""
    viewer = Viewer(powers=frozenset({power}))
    trial = Turn.trial(position.with_state(view(position.state, viewer)))
    try:
        for term in in_order(terms):
            _suppose(trial, checked_term(trial, term, parties), power)
        if sum(promise.power == power for promise in trial.state.rows(PROMISES).values()) > MOST_PROMISES:
            raise Impossible(f"A power can owe at most {MOST_PROMISES} promises and subsidies at a time.")
    except Refusal as refusal:
        # No override applies to a term, so no page should offer one.
        return Foresight(obstacle=Impossible(refusal.message, rule=refusal.rule))
    seen = [change for change in trial.draft.changes if viewer.sees(change.topic, change.powers)]
    return Foresight(seen, waits=why_it_waits(position, terms))


def _suppose(trial: Turn, term: Term, power: str) -> None:
    """Carries out a term, and supposes that the other parties can give and receive what it says."""
    if not isinstance(term, GiftTerm):
        term.carry_out(trial, deal="")
        return
    gifts = trial.rule(Gifts)
    if power == term.power:
        gifts.check_giver(trial, term.power, term.amount)
    if power == term.to:
        gifts.check_receiver(trial, term.to, term.amount)
    gifts.pay(trial, term.power, term.to, term.amount)
