"""The hooks into the order of play."""

from typing import Protocol, runtime_checkable

from eia_campaign.rules.empires.position import Position


@runtime_checkable
class PicksInstead(Protocol):
    def picks_instead(self, position: Position, phase: str, usual: str) -> str | None:
        """Answers the power that picks its place in a phase's order, if that is not the usual one."""
