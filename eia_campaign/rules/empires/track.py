"""The political status track: four zones of ten squares, counted 1 to 40 from the bottom."""

from collections.abc import Mapping
from dataclasses import dataclass

from eia_campaign.rules.empires.figures import Figure

ZONES = ("fiasco", "instability", "neutral", "dominant")
ZONE_LENGTH = 10
SQUARES = len(ZONES) * ZONE_LENGTH


@dataclass(frozen=True)
class Square:
    """One square of the track, with the numbers that are printed for it."""

    status: int
    figures: Mapping[str, Figure]

    @property
    def zone(self) -> str:
        return ZONES[(self.status - 1) // ZONE_LENGTH]

    @property
    def number(self) -> int:
        return (self.status - 1) % ZONE_LENGTH + 1

    @property
    def name(self) -> str:
        return f"{self.zone.title()} {self.number}"

    def figure(self, column: str) -> Figure:
        return self.figures[f"track.{self.zone}.{column}"]

    @property
    def victory_points(self) -> int:
        return self.figure("vp").row[self.number - 1]

    @property
    def drift(self) -> int:
        return self.figure("drift").row[self.number - 1]

    @property
    def modifier(self) -> int:
        return self.figure("modifier").whole

    @property
    def provisional(self) -> bool:
        return self.figure("vp").provisional or self.figure("drift").provisional
