"""A rule: its settings, its commands, and the moments of the turn at which it is consulted."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from eia_campaign.engine.buttons import Button
from eia_campaign.engine.changes import Change
from eia_campaign.engine.commands import COMMANDS, Command
from eia_campaign.engine.month import Month
from eia_campaign.engine.state import Table
from eia_campaign.engine.turn import Why
from eia_campaign.rules.empires.figures import Sourced
from eia_campaign.rules.empires.results import Army, Result
from eia_campaign.rules.empires.statements import Item

if TYPE_CHECKING:
    from eia_campaign.rules.empires.in_force import InForce
    from eia_campaign.rules.empires.politics import Declaration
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
    """Fields are settings, filled from the rule's fixture row. A setting added later needs a default."""

    id: ClassVar[str]
    replaces: ClassVar[tuple[str, ...]] = ()
    commands: ClassVar[tuple[type[Command], ...]] = ()
    abolishes: ClassVar[tuple[str, ...]] = ()
    """Steps of the month that it does away with."""
    reports: ClassVar[tuple[Table[Any], ...]] = ()
    """Its tables that the API's state shows."""
    rolls: ClassVar[Mapping[str, int]] = {}
    """The dice that its calendar rolls take, where that number is fixed."""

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

    def before_declaring(self, turn: Turn, power: str, on: str) -> None:
        """May forbid a declaration of war. It is not asked about the answer to a call."""

    def after_declaring(self, turn: Turn, declaration: Declaration) -> None: ...

    def after_declaring_on_minor(self, turn: Turn, power: str, minor: str) -> None: ...

    def before_control(self, turn: Turn, minor: str) -> None:
        """May forbid the roll for control of an attacked minor."""

    def control_modifiers(self, position: Position, power: str, minor: str) -> Iterable[tuple[int, str]]:
        """What it adds to a power's roll for control, and why."""
        return ()

    def after_control(self, turn: Turn, minor: str, contenders: Sequence[str], victor: str) -> None: ...

    def after_siege(self, turn: Turn, place: str, victor: str, loser: str) -> None:
        """The city has fallen or has thrown back an assault."""

    def after_breaking(self, turn: Turn, power: str, ally: str) -> None:
        """Follows any breach of an alliance, once its price is paid."""

    def before_ceding(self, turn: Turn, minor: str) -> None:
        """May forbid giving a minor away outside a formal peace."""

    def before_peace(self, turn: Turn, kind: str, power: str, enemy: str) -> None:
        """May forbid a peace."""

    def after_surrender(self, turn: Turn, loser: str) -> None: ...

    def after_battle(self, turn: Turn, result: Result) -> None:
        """It may roll, so it may not refuse."""

    def at_risk(self, position: Position, army: Army) -> Iterable[str]:
        """Leaders who may be the casualty although their counters were not there."""
        return ()

    def engages(self, fleets: int, ships: int, losses: int) -> Iterable[Why]:
        """What it has to say about one side of a naval battle."""
        return ()

    @property
    def cavalry_withdraws(self) -> int:
        """The strategic rating with which a force of cavalry alone withdraws, if it gives one."""
        return 0

    def costs_cavalry(self, lost: int, *, besieged: bool, rough: bool) -> bool:
        """Whether one of so many foraging losses must be cavalry."""
        return False

    def on_the_sheet(self, position: Position, account: str, month: Month, items: list[Item]) -> list[Item]:
        """May add to a quarter's lines or alter them."""
        return items

    def on_arrival(self, turn: Turn, account: str, factors: Counter[str]) -> Counter[str]:
        """What really arrives of what was bought."""
        return factors

    def after_gift(self, turn: Turn, giver: str, to: str, amount: Decimal) -> None: ...

    def after_freeing(self, turn: Turn, minor: str) -> None: ...

    def before_combining(self, turn: Turn, name: str) -> None:
        """May forbid a new political combination."""

    def before_militia_leave(self, turn: Turn, power: str, count: int) -> None:
        """May forbid taking so many out of the home nation."""

    def minor_morale(self, position: Position, minor: str, arm: str) -> Decimal | None:
        """In place of the printed value. A later rule's answer wins."""
        return None

    def picks_instead(self, position: Position, phase: str, usual: str) -> str | None:
        """The power that picks its place in a phase's order, if not the usual one."""
        return None

    def before_reversal(self, turn: Turn, changes: Sequence[Change]) -> None:
        """May refuse to have these taken back alone."""

    def frees_return(self, position: Position, leader: str) -> bool:
        return False

    def before_return(self, turn: Turn, leader: str) -> None:
        """May forbid a removed leader's return."""

    def succeeds(self, turn: Turn, leader: str) -> bool:
        """Answers True if it has dealt with a leader's death in a way of its own."""
        return False


def rule(id: str, *, replaces: tuple[str, ...] = ()) -> Callable[[type[R]], type[R]]:
    """Registers a rule under an id that never changes, since pinned rulebooks name it."""

    def register(declared: type[R]) -> type[R]:
        if id in RULES:
            raise ValueError(f"Two rules are named {id}.")
        declared.id, declared.replaces = id, replaces
        RULES[id] = declared
        return declared

    return register
