"""A thread as its pages name it, and say who reads it."""

from dataclasses import dataclass

from eia_campaign.engine.words import listed
from eia_campaign.letters.models import Thread
from eia_campaign.letters.threads import TABLE, powers_in
from eia_campaign.rules.empires.rulebook import PowerRow
from eia_campaign.web.shared.page import Page


@dataclass(frozen=True)
class Heading:
    page: Page
    key: str
    thread: Thread | None = None

    @property
    def is_table(self) -> bool:
        return self.key == TABLE

    @property
    def url(self) -> str:
        return self.page.url("players:thread", self.key)

    @property
    def powers(self) -> list[PowerRow]:
        """Lists the powers to name it by. One who plays a single power knows his own, so that is left out."""
        keys = set(powers_in(self.key))
        own = self.page.viewer.powers
        if len(own) == 1:
            keys -= own
        return [row for key, row in self.page.board.powers.items() if key in keys]

    @property
    def title(self) -> str:
        return "The whole table" if self.is_table else listed(power.name for power in self.powers)

    @property
    def players(self) -> list[str]:
        """Names those who would get a letter now, as in “otto (Austria)”."""
        holders = self.page.member.holders
        powers = self.page.board.powers
        return [f"{holders[key]} ({powers[key].name})" for key in powers_in(self.key) if key in holders]

    @property
    def empty_seats(self) -> list[str]:
        holders = self.page.member.holders
        return [self.page.board.powers[key].name for key in powers_in(self.key) if key not in holders]
