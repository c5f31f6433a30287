"""One item of a player's news, and how much each sort of news weighs."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple


class Weight(IntEnum):
    OVERTAKEN = 1  # later news of the same thing has replaced it
    OWN_DOING = 2
    ELSEWHERE = 3  # war and peace between others
    SLIGHT = 4
    NOTABLE = 5
    GAIN = 6
    WORD = 7  # someone has addressed him
    BATTLE = 8
    LOSS = 9
    TREATY = 10
    UNDONE = 11  # what he may have counted on no longer holds
    WAR = 12
    ALLY_LOST = 13
    THE_END = 14


class Matter(NamedTuple):
    """Something in a deal that waits to be settled: the offer, a power's answer, its promise or its subsidy."""

    what: str
    deal: str
    power: str = ""


@dataclass(frozen=True)
class Point:
    """Something that an entry means to a power."""

    weight: Weight
    text: str
    subject: str = ""
    """Names a thing of which only the latest news matters, such as one alliance."""
    deal: str = ""
    """The deal whose page says more than the log."""
    lasts: Matter | None = None
    """It is news only while this is open."""


@dataclass(frozen=True)
class Item:
    seq: int
    period: int
    weight: Weight
    text: str
    detail: str = ""
    subject: str = ""
    deal: str = ""
    lasts: Matter | None = None

    @property
    def is_grave(self) -> bool:
        return self.weight >= Weight.LOSS
