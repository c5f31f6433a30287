"""Promotion (1796 §2.2): a leader with several counters rises one rank for each great enough victory."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Literal

from eia_campaign.engine.commands import Choice, Command, Pick
from eia_campaign.engine.refusals import Impossible
from eia_campaign.rules.empires.picks import leader_who_is
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.results import Result
from eia_campaign.rules.empires.rule import Answer, Due, Rule, rule
from eia_campaign.rules.empires.settings import Setting
from eia_campaign.rules.empires.turn import Turn


def _promotable(position: Position) -> Iterator[Choice]:
    for choice in leader_who_is("in_play", "wounded", "removed").choices(position):
        yield replace(choice, offered=choice.offered and not position.at_top_rank(choice.key))


class Promote(Command):
    """Replace a leader's counter with that of his next rank."""

    label = "Promote a leader"
    kind = "leaders"
    for_players = True

    type: Literal["leader.promote"] = "leader.promote"
    leader: Annotated[str, Pick("leader", _promotable, acts=True)]

    def run(self, turn: Turn) -> str:
        promotion = turn.rule(Promotion)
        leader = turn.leader(self.leader)
        if turn.at_top_rank(self.leader):
            raise Impossible(f"{leader.name} has no higher rank.", rule=promotion.source, field="leader")
        if leader.state in ("waiting", "eliminated"):
            raise Impossible(f"{leader.name} is {leader.condition}.", rule=promotion.source, field="leader")
        if not leader.promotion_earned:
            corps = promotion.corps_for(leader.rank)
            turn.forbid(f"{leader.name} must first win a battle against {corps} or more corps.", promotion.source)
        row = turn.rulebook.ranks[self.leader][leader.rank]  # ranks count from 1, so this is the next one
        why = promotion.why(f"{leader.name} {leader.ratings} becomes {row.name} {row.ratings}.")
        turn.update_leader(self.leader, why, rank=row.rank, name=row.name, ratings=row.ratings, promotion_earned=None)
        return f"{leader.name} is promoted"


@rule("1796.promotion", title="Promotion")
class Promotion(Rule):
    """A leader with several counters rises by great victories."""

    commands = (Promote,)

    corps_beaten: Annotated[tuple[int, ...], Setting("Enemy corps to beat, for each step up", least=1)]

    def corps_for(self, rank: int) -> int:
        """Counts the enemy corps to beat in order to rise from this rank. The last number holds for any higher rank."""
        return self.corps_beaten[min(rank, len(self.corps_beaten)) - 1]

    def after_battle(self, turn: Turn, result: Result) -> None:
        if result.kind != "field" or not result.victor or not result.loser:
            return
        key = result.victor.leader
        if not key or turn.at_top_rank(key):
            return
        leader = turn.leader(key)
        if leader.state != "eliminated" and result.loser.corps >= self.corps_for(leader.rank):
            turn.update_leader(key, self.why(f"{leader.name} has earned a promotion."), promotion_earned=True)

    def due(self, position: Position) -> Iterator[Due]:
        for key, leader in position.leaders().items():
            if leader.promotion_earned and leader.state != "eliminated" and not position.at_top_rank(key):
                answers = [Answer(Promote, {"leader": key}, leader.power, text=f"Promote {leader.name}")]
                why = self.why(f"{leader.name} may be promoted.")
                yield Due(f"promotion/{key}", why, (leader.power,), answers, kind="promotion")
