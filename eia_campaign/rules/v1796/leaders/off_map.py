"""Casualties of leaders not on the map (1796 §4.11.4): they may have been there as subordinates."""

from collections.abc import Iterable

from eia_campaign.rules.empires.notation.ratings import ADMIRAL, Ratings
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.armies import POSTS
from eia_campaign.rules.empires.results import Army
from eia_campaign.rules.empires.rule import Rule, rule


def _is_off_map(position: Position, army: Army, leader: str) -> bool:
    if army.off_map is not None:
        return leader in army.off_map
    return not position.state.get(POSTS, leader)


@rule("1796.off-map-casualties", title="Casualties off the map")
class OffMapCasualties(Rule):
    """A leader who is not on the map may have been there."""

    def at_risk(self, position: Position, army: Army) -> Iterable[str]:
        if not army.leader or army.corps <= max(len(army.present), 1):
            return []
        seniority = Ratings.read(position.leader(army.leader).ratings).seniority
        return [
            key
            for key, leader in position.leaders().items()
            if _is_off_map(position, army, key)
            and leader.state == leader.fit_state
            and position.master_of(leader) in army.powers
            and leader.ratings != ADMIRAL
            and Ratings.read(leader.ratings).seniority >= seniority  # a later letter is junior
        ]
