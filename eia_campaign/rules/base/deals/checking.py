"""Whether terms make sense, and whose consent they need. Nothing here reads a secret."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from eia_campaign.engine.refusals import Impossible, Malformed, Refusal
from eia_campaign.rules.base.deals.terms import (
    AllianceTerm,
    BothAllies,
    InformalPeaceTerm,
    PromiseTerm,
    ProvinceSet,
    SentTerm,
    Term,
)
from eia_campaign.rules.empires.position import Position


def checked_term(position: Position, term: Term, parties: Sequence[str]) -> Term:
    """Refuses a term that would bind a power outside the deal. Otherwise it answers the term as it is stored."""
    in_force = (command.type_name() for rule in position.rules for command in rule.commands)
    if term.needs and term.needs not in in_force:
        raise Impossible(f"This campaign's rules have no “{term.needs}”.")
    term = term.pinned(position)
    for power in term.powers:
        if power not in position.power_names:
            raise Malformed(f"This campaign has no power “{power}”.")
        if power not in parties:
            raise Impossible(f"This needs the consent of {position.name(power)}, which is not a party to the deal.")
    if len(set(term.powers)) < len(term.powers):
        raise Malformed("Choose two different powers.")
    return term


def checked_terms(position: Position, sent: Sequence[SentTerm], parties: Sequence[str]) -> tuple[Term, ...]:
    """Checks each term. An alliance or an informal peace that both sides offer is kept once."""
    terms: list[Term] = []
    for number, each in enumerate(sent, 1):
        term = each.as_term() if isinstance(each, BothAllies | ProvinceSet) else each
        with _blaming(number):
            term = checked_term(position, term, parties)
            if isinstance(term, PromiseTerm):
                _check_date(position, term)
        if not any(_are_the_same_act(term, earlier) for earlier in terms):
            terms.append(term)
    return tuple(terms)


def _check_date(position: Position, promise: PromiseTerm) -> None:
    """Only an offer is held to this. A promise whose month passes while the deal waits falls due at once."""
    end = position.rulebook.end
    if not position.month <= promise.by <= end:
        raise Malformed(f"A promise must fall due between {position.month.name} and {end.name}.")


def _are_the_same_act(term: Term, other: Term) -> bool:
    is_mutual = isinstance(term, AllianceTerm | InformalPeaceTerm)
    return is_mutual and term.type == other.type and set(term.powers) == set(other.powers)


@contextmanager
def _blaming(number: int) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise type(refusal)(f"Term {number}: {refusal.message}", field="terms") from None
