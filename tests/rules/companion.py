"""Plays one of the club's other games through the real ledger."""

from eia_campaign.ledger.companions import NewRecord
from tests.driver import Game, account
from variants.companions import catalogue


class Record(Game):
    @classmethod
    def of(cls, slug, *options, turn=1):
        return cls(NewRecord(name="Friday", options=list(options), turn=turn).found(catalogue(slug), account("gm")).pk)

    def score(self, **points):
        for power, amount in points.items():
            self.do("points.score", power=power, points=amount)

    @property
    def points(self):
        return self.state()["points"]

    @property
    def panels(self):
        member = self.member()
        return member.game.position(member.state).panels()

    @property
    def shown(self):
        return " ".join(line.text for panel in self.panels for line in panel.lines)
