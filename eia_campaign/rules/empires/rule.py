"""A rule: its settings, its commands, and the moments of the turn at which it is consulted."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from eia_campaign.engine.buttons import Button
from eia_campaign.engine.commands import COMMANDS, Command
from eia_campaign.engine.month import Month
from eia_campaign.engine.state import Table
from eia_campaign.engine.turn import Why
from eia_campaign.rules.empires.figures import Sourced
from eia_campaign.rules.empires.standing_answers import Occasion

if TYPE_CHECKING:
    from eia_campaign.rules.empires.in_force import InForce
    from eia_campaign.rules.empires.position import Position
    from eia_campaign.rules.empires.rulebook import Rulebook
    from eia_campaign.rules.empires.turn import Turn

RULES: dict[str, type[Rule]] = {}
R = TypeVar("R", bound="Rule")


@dataclass(frozen=True)
class Event:
    """Something on the calendar. The same object is listed as coming up and fired as its month opens."""

    month: Month
    why: Why
    powers: tuple[str, ...] = ()
    fire: Callable[[Turn], None] | None = None
    """None for what needs no act of its own, such as a dated value that comes into force."""
    secret: bool = False


@dataclass(frozen=True)
class Answer(Button):
    """A way to settle what is due."""

    power: str = ""
    """Whose it is to give. Empty means the game master's."""
    by_clock: bool = field(default=False, kw_only=True)
    """It takes no judgement, so the clock gives it once nobody is awaited."""
    own_seat: bool = field(default=False, kw_only=True)
    """Pages offer it to the seat's player alone, because the game master has a better way."""
    one_tap: bool = field(default=False, kw_only=True)
    """Its fields are the whole command, so its button sends it without a form."""

    @classmethod
    def figure(cls, key: str, text: str) -> Answer:
        """Entering an unknown figure, which is one of the ledger's commands."""
        return cls(COMMANDS["figure.enter"], {"figure": key}, text=text)


@dataclass(frozen=True)
class Due:
    """An open question."""

    id: str
    why: Why
    powers: tuple[str, ...]
    """Who is awaited. None means the game master."""
    answers: Sequence[Answer]
    secret: bool = False
    question: str = ""
    """Set if play by post must wait for it. The words stay the same for as long as it is the same question."""
    part_of: str = ""
    """The id of a public item that it spells out, for those who may see it."""
    kind: str = field(default="", kw_only=True)


def told_once(items: Sequence[Due]) -> list[Due]:
    """An item no longer awaits a power whose part in it is spelled out by another."""
    kept, spelling_out = [], [item for item in items if item.part_of]
    for item in items:
        parts = {power for each in spelling_out if each.part_of == item.id for power in each.powers}
        powers = tuple(power for power in item.powers if power not in parts)
        answers = [each for each in item.answers if each.power not in parts]
        if powers or not parts:
            kept.append(replace(item, powers=powers, answers=answers) if parts else item)
    return kept


class Rule(Sourced):
    """One rule. Its docstring says what it does, and the workshop shows that beside its switch.

    Fields are settings, filled from the rule's fixture row. A setting added later needs a default.
    The methods below are the life of a month. To take part in a war, a battle or a quarter, a rule also has the
    method of a protocol in `hooks`.
    """

    id: ClassVar[str]
    title: ClassVar[str]
    essential: ClassVar[bool] = False
    needs: ClassVar[tuple[str, ...]] = ()
    replaces: ClassVar[tuple[str, ...]] = ()
    commands: ClassVar[tuple[type[Command], ...]] = ()
    abolishes: ClassVar[tuple[str, ...]] = ()
    """Steps of the month that it does away with."""
    reports: ClassVar[tuple[Table[Any], ...]] = ()
    """Its tables that the API's state shows."""
    rolls: ClassVar[Mapping[str, int]] = {}
    """The dice that its calendar rolls take, where that number is fixed."""
    occasions: ClassVar[Mapping[str, Occasion]] = {}
    """Its questions for which a player may leave a default. The keys are stored with his orders, so they stay."""

    @classmethod
    def explanation(cls) -> str:
        """The first paragraph of the rule's docstring."""
        return " ".join((cls.__doc__ or "").partition("\n\n")[0].split())

    def open(self, turn: Turn) -> None:
        """Writes its part of the opening position."""

    def after_amendment(self, turn: Turn, old: Rulebook, as_of: Month) -> None:
        """Brings its part of the state into line with rules that have just changed."""

    def events(self, position: Position, first: Month, last: Month) -> Iterable[Event]:
        """What it has on the calendar, as things stand. It may name more months than were asked for."""
        return ()

    def due(self, position: Position) -> Iterable[Due]:
        return ()

    def in_force(self, position: Position, in_force: InForce) -> None:
        """Contributes to the month's values."""

    def settle(self, turn: Turn) -> None:
        """Acts on whatever has just become true, however it came about. It may not refuse or roll."""

    def phase_ends(self, turn: Turn, phase: str) -> None: ...

    def month_closes(self, turn: Turn) -> None: ...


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
    """The rule's title. A file from another site may name a rule that this one lacks."""
    return RULES[id].title if id in RULES else _title_from(id)


def _title_from(id: str) -> str:
    return id.rpartition(".")[2].replace("-", " ").capitalize()
