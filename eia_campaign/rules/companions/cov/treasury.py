"""Improved treasuries (CoV 15.11): a power may carry one resource into the next turn."""

from collections.abc import Iterable, Iterator

from eia_campaign.engine.words import counted
from eia_campaign.rules.companions.aid import Occasion, Question, aid
from eia_campaign.rules.companions.cov.record import Saver, holdings
from eia_campaign.rules.companions.panels import Panel
from eia_campaign.rules.companions.turn import Position


@aid("cov.treasury")
class Treasury(Saver):
    def asks(self, position: Position, occasion: Occasion) -> Iterable[Question]:
        return holdings(position, "unspent resources", self.source) if occasion == "turn_ends" else ()

    def panels(self, position: Position) -> Iterator[Panel]:
        saving = self.why(f"Each power can save {counted(self.most_saved, 'resource')} for the next turn.")
        yield Panel("Resources", lines=[saving])
