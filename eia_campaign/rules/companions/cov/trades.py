"""Card types in a trade (CoV 15.9). It changes only what may be said, so it is a reminder."""

from collections.abc import Iterator

from eia_campaign.rules.companions.aid import Aid, aid
from eia_campaign.rules.companions.cov.record import DIPLOMACY
from eia_campaign.rules.companions.panels import Panel
from eia_campaign.rules.companions.turn import Position


@aid("cov.trades")
class Trades(Aid):
    def panels(self, position: Position) -> Iterator[Panel]:
        reminder = self.why("In a trade you may say Statesman or Military. Nobody is bound by what he says.")
        yield Panel(DIPLOMACY, lines=[reminder])
