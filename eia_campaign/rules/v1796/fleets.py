"""Battle fleet coordination (1796 §4.6), and crossing the Channel (1796 §5.3)."""

from collections.abc import Iterator
from typing import Annotated

from eia_campaign.engine.turn import Why
from eia_campaign.engine.words import counted, signed
from eia_campaign.rules.empires.rule import Rule, rule
from eia_campaign.rules.empires.settings import Setting


@rule("1796.fleet-coordination", title="Battle fleet coordination")
class FleetCoordination(Rule):
    """Several fleets in one battle fight worse."""

    per_fleet: Annotated[int, Setting("Modifier for each fleet after the first")]

    def modifier(self, fleets: int) -> int:
        return self.per_fleet * (fleets - 1)

    def engages(self, fleets: int, ships: int, losses: int) -> Iterator[Why]:
        modifier = self.modifier(fleets)
        yield self.why(f"With {counted(fleets, 'fleet')} engaged, the combat die is at {signed(modifier)}.")
        excess = losses - ships
        if excess > 0:
            yield self.why(f"The engaged fleets lose all {ships}, and the unengaged ones lose the other {excess}.")


@rule("1796.channel", title="Crossing the Channel")
class Channel(Rule):
    """An aid works out a crossing of the Channel."""

    def bars(self, *, friendly_fleet: bool, enemy_fleet: bool) -> list[Why]:
        """Lists what keeps corps from using the crossing arrow."""
        bars = []
        if not friendly_fleet:
            bars.append(self.why("A friendly battle fleet must be in the Channel."))
        if enemy_fleet:
            bars.append(self.why("No enemy battle fleet may be in the Channel or next to it, even blockaded in port."))
        return bars
