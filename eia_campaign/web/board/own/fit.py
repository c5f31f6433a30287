"""Carries points from one plane to another, given some that are known on both. A point is a complex number."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

REACH = 600
"""At this many kilometres from a lone pin, a place follows it half way."""
CLOSE_ENOUGH = 0.01  # kilometres
MOST_STEPS = 200


class Pair(NamedTuple):
    source: complex
    target: complex


@dataclass(frozen=True)
class Affine:
    """Shifts, turns, scales and stretches the whole plane alike."""

    centre: Pair
    straight: complex
    mirrored: complex
    """The share of the point's mirror image. It is 0 if nothing is stretched."""

    @classmethod
    def through(cls, pairs: Sequence[Pair]) -> "Affine":
        """Fits by least squares. The sources must not lie in one line."""
        centre = Pair(*(sum(points) / len(pairs) for points in zip(*pairs, strict=True)))
        around = [Pair(source - centre.source, target - centre.target) for source, target in pairs]
        spread = sum(abs(source) ** 2 for source, _ in around)
        lean = sum(source**2 for source, _ in around)
        along = sum(target * source.conjugate() for source, target in around)
        across = sum(target * source for source, target in around)
        determinant = spread**2 - abs(lean) ** 2
        straight = (along * spread - across * lean.conjugate()) / determinant
        mirrored = (across * spread - along * lean) / determinant
        return cls(centre, straight, mirrored)

    @property
    def area(self) -> float:
        """Answers the area that a unit square is carried to. It is negative in a mirror image."""
        return abs(self.straight) ** 2 - abs(self.mirrored) ** 2

    def carry(self, point: complex) -> complex:
        step = point - self.centre.source
        return self.centre.target + self.straight * step + self.mirrored * step.conjugate()

    def step_for(self, move: complex) -> complex:
        """Answers the step among the sources that makes this move among the targets."""
        return (self.straight.conjugate() * move - self.mirrored * move.conjugate()) / self.area


class Fit:
    """An affine fit, bent so that each pair is met exactly and draws its neighbours along (Shepard's method)."""

    def __init__(self, pairs: Sequence[Pair]) -> None:
        self.pairs = pairs
        self.affine = Affine.through(pairs)
        self.misses = [(source, target - self.affine.carry(source)) for source, target in pairs]

    def carry(self, point: complex) -> complex:
        pull = 0j
        weights = 1.0  # the affine fit's own, which prevails far from every pin
        for source, miss in self.misses:
            weight = (REACH / (abs(point - source) or CLOSE_ENOUGH)) ** 3
            pull += weight * miss
            weights += weight
        return self.affine.carry(point) + pull / weights

    def carry_back(self, target: complex) -> complex:
        """Finds the point that is carried to a target, by walking toward it from the nearest pair."""
        point, reached = min(self.pairs, key=lambda pair: abs(pair.target - target))
        stride = 1.0
        for _ in range(MOST_STEPS):
            step = self.affine.step_for(target - reached) * stride
            if abs(step) < CLOSE_ENOUGH:
                break
            tried = self.carry(point + step)
            if abs(target - tried) < abs(target - reached):
                point += step
                reached = tried
            else:
                stride /= 2
        return point


def breadth(points: Sequence[complex]) -> float:
    """Answers how wide the points lie for their length: 0 in one line, and 1 if no direction is longer."""
    centre = sum(points) / len(points)
    spread = sum(abs(point - centre) ** 2 for point in points)
    lean = abs(sum((point - centre) ** 2 for point in points))
    return float((max(spread - lean, 0) / (spread + lean)) ** 0.5) if spread else 0.0
