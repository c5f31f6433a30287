"""What a companion game's rules lay out on its page."""

from collections.abc import Sequence
from dataclasses import dataclass

from eia_campaign.engine.buttons import Button
from eia_campaign.engine.turn import Why


@dataclass(frozen=True)
class Panel:
    """One box on the game's page. Panels with the same title are shown as one."""

    title: str
    facts: Sequence[tuple[str, str]] = ()
    lines: Sequence[Why] = ()
    buttons: Sequence[Button] = ()
    leads: bool = False
    """The panel comes before the others, so that a phone shows it without scrolling."""

    def joined_with(self, other: "Panel") -> "Panel":
        """Makes one panel of the two, without repeating a fact or a button."""
        new_facts = [fact for fact in other.facts if fact not in self.facts]
        new_buttons = [button for button in other.buttons if button not in self.buttons]
        return Panel(
            self.title,
            facts=[*self.facts, *new_facts],
            lines=[*self.lines, *other.lines],
            buttons=[*self.buttons, *new_buttons],
            leads=self.leads or other.leads,
        )
