"""The Grand Vizier (1796 §2.2) is an office: when its holder is killed, a die says how long it stays empty."""

from eia_campaign.rules.base.leaders.casualties import lay_up
from eia_campaign.rules.empires.rule import Rule, rule
from eia_campaign.rules.empires.turn import Turn


@rule("1796.grand-vizier", title="The Grand Vizier")
class GrandVizier(Rule):
    """When the Grand Vizier is killed, a die says how long the office stays empty."""

    rolls = {"vacancy": 1}

    leader: str

    def succeeds(self, turn: Turn, leader: str) -> bool:
        if leader != self.leader:
            return False
        office = turn.leader(leader).name
        months = turn.roll(
            "vacancy", self.rolls["vacancy"], f"The vacancy of the {office}'s office", power=turn.leader(leader).power
        ).total
        lay_up(
            turn,
            leader,
            months,
            f"The {office} is killed. His office is vacant",
            self.source,
            cause="vacancy",
        )
        return True
