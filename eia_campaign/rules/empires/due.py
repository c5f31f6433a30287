"""What rules put before the players: events that are coming, and items that are due."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from eia_campaign.engine.buttons import Button
from eia_campaign.engine.commands import COMMANDS
from eia_campaign.engine.month import Month
from eia_campaign.engine.turn import Why


@dataclass(frozen=True)
class Event:
    """Something on the calendar. The same object is listed as coming up and fired as its month opens."""

    month: Month
    why: Why
    powers: tuple[str, ...] = ()
    fire: Callable[[Any], None] | None = None
    """It is given the turn. None is for what needs no act of its own, such as a dated value that comes into force."""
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
    def figure(cls, key: str, text: str) -> Self:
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
    """Set if play by post must wait for it. It is the title of the deadline."""
    part_of: str = ""
    """The id of a public item that it spells out, for those who may see it."""
    kind: str = field(default="", kw_only=True)
    """What sort of item it is, such as "call" or "battle". Pages choose by this, and never by its id or its words."""
    about: str = field(default="", kw_only=True)
    """The key of the thing that it concerns, such as a battle's."""
    step: str | None = field(default=None, kw_only=True)
    """Which of its id's questions this is. Each step gets a new deadline. None leaves that to the question's words."""


def told_once(items: Sequence[Due]) -> list[Due]:
    """Drops a power from a public item when it has a detailed one."""
    kept, spelling_out = [], [item for item in items if item.part_of]
    for item in items:
        parts = {power for each in spelling_out if each.part_of == item.id for power in each.powers}
        powers = tuple(power for power in item.powers if power not in parts)
        answers = [each for each in item.answers if each.power not in parts]
        if powers or not parts:
            kept.append(replace(item, powers=powers, answers=answers) if parts else item)
    return kept
