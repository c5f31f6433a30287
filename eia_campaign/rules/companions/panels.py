"""What a companion game's rules lay out on its page."""

from collections.abc import Sequence
from dataclasses import dataclass

from eia_campaign.engine.buttons import Button
from eia_campaign.engine.turn import Why


@dataclass(frozen=True)
class Panel:
    """Panels of one title are shown as one."""

    title: str
    facts: Sequence[tuple[str, str]] = ()
    lines: Sequence[Why] = ()
    buttons: Sequence[Button] = ()
    leads: bool = False
    """It comes before the others, so that a phone shows it without scrolling."""
