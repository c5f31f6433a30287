"""A rule, and the moments of every month at which it is consulted."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from eia_campaign.engine.month import Month
from eia_campaign.rules.empires.declaration import Declared
from eia_campaign.rules.empires.due import Answer, Due, Event
from eia_campaign.rules.empires.in_force import InForce
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.rulebook import Rulebook
from eia_campaign.rules.empires.turn import Turn

__all__ = ["RULES", "Answer", "Due", "Event", "Rule", "rule", "title_of"]

RULES: dict[str, type["Rule"]] = {}
R = TypeVar("R", bound="Rule")


class Rule(Declared):
    """One rule. Its docstring says what it does, and the workshop shows that beside its switch.

    Fields are settings, filled from the rule's fixture row. A setting added later needs a default.
    The methods below are the life of a month. To take part in a war, a battle or a quarter, a rule also has the
    method of a protocol in `hooks`.
    """

    def open(self, turn: Turn) -> None:
        """Writes the rule's part of the opening position."""

    def after_amendment(self, turn: Turn, old: Rulebook, as_of: Month) -> None:
        """Brings the rule's part of the state into line with rules that have just changed."""

    def events(self, position: Position, first: Month, last: Month) -> Iterable[Event]:
        """Lists the rule's events on the calendar, as things stand. It may name more months than were asked for."""
        return ()

    def due(self, position: Position) -> Iterable[Due]:
        """Lists the rule's open questions."""
        return ()

    def in_force(self, position: Position, in_force: InForce) -> None:
        """Adds the rule's part to the values and corps that are in force this month."""

    def settle(self, turn: Turn) -> None:
        """Acts, as every entry ends, on whatever has become true, however it came about. It may not refuse or roll."""

    def phase_ends(self, turn: Turn, phase: str) -> None:
        """Acts as a phase ends."""

    def month_closes(self, turn: Turn) -> None:
        """Acts as the month closes, after its last phase."""


def rule(
    id: str,
    *,
    title: str = "",
    essential: bool = False,
    needs: tuple[str, ...] = (),
    replaces: tuple[str, ...] = (),
) -> Callable[[type[R]], type[R]]:
    """Registers a rule under an id that never changes, since pinned rulebooks name it.

    No campaign can switch off an `essential` rule. `needs` and `replaces` list the ids of other rules.
    """

    def register(declared: type[R]) -> type[R]:
        if id in RULES:
            raise ValueError(f"Two rules are named {id}.")
        declared.id = id
        declared.title = title or _title_from(id)
        declared.essential = essential
        declared.needs = needs
        declared.replaces = replaces
        RULES[id] = declared
        return declared

    return register


def title_of(id: str) -> str:
    """Answers a rule's title. It makes one from the id if a file from another site names a rule that this one lacks."""
    return RULES[id].title if id in RULES else _title_from(id)


def _title_from(id: str) -> str:
    return id.rpartition(".")[2].replace("-", " ").capitalize()
