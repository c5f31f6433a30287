"""An axis of months, in per cent, so that a drawing fits any width."""

from dataclasses import dataclass

from eia_campaign.engine.month import Month

MOST_LABELS = 6


@dataclass(frozen=True)
class Axis:
    first: Month
    last: Month

    @property
    def months(self) -> int:
        return self.last - self.first + 1

    def at(self, month: Month) -> float:
        return round(100 * min(max(month - self.first, 0), self.months) / self.months, 2)

    @property
    def years(self) -> list[tuple[int, float]]:
        """The years to label, each with its place. The right edge is left free."""
        step = next((step for step in (1, 2, 4, 10) if self.months / 12 / step <= MOST_LABELS), 20)
        marks = [(year, self.at(Month.of(year, 1))) for year in range(self.first.year + 1, self.last.year + 1)]
        return [(year, at) for year, at in marks[::step] if at < 88]
