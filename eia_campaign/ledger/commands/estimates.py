"""A running campaign takes up our estimates for the figures that it lacks, and no other change of rules."""

from collections.abc import Iterator
from typing import Literal

from eia_campaign.engine.refusals import Impossible
from eia_campaign.engine.turn import Why
from eia_campaign.engine.words import dollars, listed
from eia_campaign.ledger.commands.base import Desk, LedgerCommand
from eia_campaign.rules.empires.game import EmpiresInArms
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.amendments import AMENDMENTS, COMING, Amendment
from eia_campaign.rules.empires.rulebook import Rulebook
from eia_campaign.rules.empires.turn import Turn
from variants.comparing.differences import between
from variants.compiling.estimates import with_estimates

SOURCE = "Base game: estimates"


class AdoptEstimates(LedgerCommand):
    """Fill in what this campaign lacks with our estimates. Figures that you entered stay, and so do your rules."""

    label = "Use our estimates"
    kind = "table"

    type: Literal["estimates.adopt"] = "estimates.adopt"

    def run_at(self, desk: Desk, turn: Turn) -> str:
        pinned = desk.campaign.pinned
        assert isinstance(pinned, EmpiresInArms)
        estimated = with_estimates(turn.rulebook)
        if estimated.model_dump() == turn.rulebook.model_dump():
            raise Impossible("This campaign has all our estimates already.")
        for text in _gains(turn, estimated):
            turn.note(Why(text, SOURCE, provisional=True))
        waiting = turn.state.get(AMENDMENTS, COMING)
        turn.set(AMENDMENTS, COMING, Amendment.between(pinned.rulebook, estimated, turn.month))
        turn.take_up_amendment(as_of=turn.month)
        if waiting:  # a change of rules that is still to come must not take the estimates away again
            coming = with_estimates(Rulebook.model_validate(waiting.applied_to(pinned.rulebook)))
            turn.set(AMENDMENTS, COMING, Amendment.between(pinned.rulebook, coming, waiting.month))
        return "Our estimates fill in the figures that were lacking"


def _gains(position: Position, estimated: Rulebook) -> Iterator[str]:
    """Tells what the campaign gains, in a line for each kind of figure."""
    old = position.rulebook
    known = {key for key, figure in position.figures.items() if figure.known}
    by_source: dict[str, list[str]] = {}
    for figure in estimated.figures:
        if figure.known and figure.key not in known:
            by_source.setdefault(figure.source, []).append(f"{figure.label} {figure.value}")
    for source, figures in by_source.items():
        yield f"Estimates for “{source}”: {'; '.join(figures)}."
    for power in estimated.power:
        provinces = [row for row in estimated.provinces if row.owner == power and row not in old.provinces]
        if provinces:
            values = listed(f"{row.name} ({dollars(row.money)}, {row.manpower} manpower)" for row in provinces)
            yield f"{position.name(power)}'s provinces: {values}."
    for table in ("corps", "minors", "terms", "rules"):
        for difference in between(table, old, getattr(old, table), estimated, getattr(estimated, table)):
            yield f"{difference.table}. {difference.text}"
