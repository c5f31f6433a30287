"""When a deal can be carried out: in the political phase, or whenever each of its acts could be given alone."""

from collections.abc import Sequence

from eia_campaign.engine.audiences import Viewer
from eia_campaign.rules.base.calendar.months import POLITICAL, Months
from eia_campaign.rules.base.calendar.phases import open_phases
from eia_campaign.rules.base.deals.offers import DEALS
from eia_campaign.rules.base.deals.terms import GiftTerm, SubsidyTerm, Term
from eia_campaign.rules.base.economy.gifts import Gifts, Give
from eia_campaign.rules.base.turns.gate import PHASES
from eia_campaign.rules.base.turns.progress import progress_of
from eia_campaign.rules.empires.position import Position


def gifts_are_open(position: Position) -> bool:
    """Says whether a player could give money just now."""
    return bool(position.find(Gifts)) and not Give.hindrance(position, Viewer())


def why_it_waits(position: Position, terms: Sequence[Term]) -> str:
    """Says why these terms could not be carried out just now. It is empty if they could."""
    if _politics_are_open(position) or all(_is_in_its_phase(position, term) for term in terms):
        return ""
    if position.clock.phase == POLITICAL:
        return "It is carried out once this month's declarations of war and calls to allies are over."
    return "It is carried out as soon as a phase allows all its terms, at the latest in the next political phase."


def is_held_to_phases(viewer: Viewer, power: str) -> bool:
    """A game master who answers for another's power may be writing down what happened in an earlier phase."""
    return power in viewer.powers or not viewer.is_game_master


def ripe_deal(position: Position) -> str | None:
    """Finds the oldest deal that all have accepted, and whose time has now come."""
    agreed = {deal: offer for deal, offer in position.state.rows(DEALS).items() if not offer.awaited}
    if not agreed or position.stoppage:
        return None
    ripe = [deal for deal, offer in agreed.items() if not why_it_waits(position, offer.terms)]
    return min(ripe, key=int, default=None)


def _politics_are_open(position: Position) -> bool:
    progress = progress_of(position)
    if progress:
        return progress.phase == POLITICAL and progress.step == "together"
    return POLITICAL in open_phases(position)


def _is_in_its_phase(position: Position, term: Term) -> bool:
    """Says whether a term may be carried out although politics are not open."""
    is_due_at_once = isinstance(term, SubsidyTerm) and position.rule(Months).ends_quarter(position.month)
    if isinstance(term, GiftTerm) or is_due_at_once:
        return gifts_are_open(position)
    progress = progress_of(position)
    if not progress or term.type not in PHASES:
        return True
    return progress.phase != POLITICAL and progress.phase in PHASES[term.type]
