"""The terms of an offer in sentences, with how each differs from the offer that it counters."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from eia_campaign.rules.base.deals.terms import Term
from eia_campaign.rules.empires.position import Position


@dataclass(frozen=True)
class Clause:
    text: str
    change: Literal["", "new", "changed", "dropped"] = ""
    was: str = ""


def clauses_of(position: Position, terms: Sequence[Term], earlier: Sequence[Term] | None = None) -> list[Clause]:
    """Words each term. One of the same kind between the same powers counts as changed, and not as new."""
    if earlier is None:
        return [Clause(term.told(position)) for term in terms]
    gone = [term for term in earlier if term not in terms]
    clauses = []
    for term in terms:
        before = next((each for each in gone if (each.type, each.powers) == (term.type, term.powers)), None)
        if term in earlier:
            clauses.append(Clause(term.told(position)))
        elif before:
            gone.remove(before)
            clauses.append(Clause(term.told(position), "changed", before.told(position)))
        else:
            clauses.append(Clause(term.told(position), "new"))
    return clauses + [Clause(term.told(position), "dropped") for term in gone]
