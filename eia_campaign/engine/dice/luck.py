"""How a set of dice compares with what fair dice would be expected to show."""

import math
from collections import Counter
from collections.abc import Iterable

from eia_campaign.engine.values import Record

MEAN = 3.5
VARIANCE = 35 / 12
FEWEST = 10  # with fewer dice the normal curve is too rough a guide
UNUSUAL = 1 / 20
VERY_UNUSUAL = 1 / 1000


class Luck(Record):
    dice: int
    total: int
    expected: float
    average: float
    faces: tuple[int, ...]
    """How often each came up, from 1 to 6."""
    chance: float
    """That fair dice would stray at least this far from the expected total, either way."""
    judgement: str


def luck_of(faces: Iterable[int]) -> Luck:
    """Compares these faces with those of fair dice. There must be at least one."""
    counts = Counter(faces)
    dice = counts.total()
    total = sum(counts.elements())
    off = total - dice * MEAN
    # Less a half, because a total is a whole number and the curve is smooth.
    chance = math.erfc(max(abs(off) - 0.5, 0) / math.sqrt(2 * dice * VARIANCE))
    return Luck(
        dice=dice,
        total=total,
        expected=dice * MEAN,
        average=total / dice,
        faces=tuple(counts[face] for face in range(1, 7)),
        chance=chance,
        judgement=_judgement(dice, "high" if off > 0 else "low", chance),
    )


def _judgement(dice: int, way: str, chance: float) -> str:
    if dice < FEWEST:
        return "Too few dice to tell."
    if chance < VERY_UNUSUAL:
        return f"Very {way}: fair dice stray this far less than 1 time in {round(1 / VERY_UNUSUAL):,}."
    if chance < UNUSUAL:
        return f"Rather {way}: fair dice stray this far about 1 time in {round(1 / chance)}."
    return "Nothing unusual."
