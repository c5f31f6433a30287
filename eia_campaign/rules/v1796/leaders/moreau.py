"""Moreau's banishment (1796 §2.2): he cannot stay in France while Napoleon A is there."""

from collections.abc import Iterator
from typing import Annotated

from eia_campaign.engine.month import Month
from eia_campaign.engine.state import Table
from eia_campaign.rules.base.leaders.removal import reinstate
from eia_campaign.rules.base.leaders.rosters import leader_event
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.rule import Event, Rule, rule
from eia_campaign.rules.empires.settings import Setting
from eia_campaign.rules.empires.tables import Cause
from eia_campaign.rules.empires.turn import Turn

# A row means that he has been banished at some time, and says whether the sentence stands.
# The rule acts only when that changes, so a game master's override is not undone at once.
EXILES: Table[bool] = Table("exiles", bool)


@rule("1796.moreau", title="Moreau's banishment")
class MoreausBanishment(Rule):
    """Moreau cannot stay in France beside Napoleon A."""

    leader: str
    rival: Annotated[str, Setting("His rival", names="leader")]
    dies: Annotated[Month, Setting("He dies in")]
    recalled_by: Annotated[tuple[Cause, ...], Setting("He is recalled if his rival is removed by")] = ("peace",)

    def settle(self, turn: Turn) -> None:
        if turn.leader(self.leader).state == "eliminated":
            return
        rival = turn.leader(self.rival)
        crowned = turn.at_top_rank(self.rival)
        banished = turn.state.get(EXILES, self.leader)
        if not banished:
            if crowned and rival.state == "in_play" and turn.month >= self._first_month(turn):
                self._banish(turn)
        elif not crowned:  # the promotion was a mistake that has been put right, so he was never banished
            turn.remove(EXILES, self.leader)
            self._recall(turn)
        elif rival.state == "removed" and rival.cause in self.recalled_by:
            turn.set(EXILES, self.leader, False)
            self._recall(turn)

    def events(self, position: Position, first: Month, last: Month) -> Iterator[Event]:
        moreau = position.leader(self.leader)
        if moreau.state == "eliminated":
            return
        if position.state.get(EXILES, self.leader) is not None:
            why = self.why(f"{moreau.name}, once banished, is eliminated.")
            yield leader_event(position, self.dies, self.leader, why, state="eliminated", cause=None, back=None)
        elif first <= self._first_month(position):
            emperor = position.rulebook.ranks[self.rival][-1].name
            why = self.why(f"From now on {moreau.name} is banished as soon as {emperor} is available.")
            yield Event(self._first_month(position), why, (moreau.power,))

    def before_return(self, turn: Turn, leader: str) -> None:
        if leader == self.leader and turn.leader(leader).cause == "banishment":
            moreau = turn.leader(leader)
            rival = turn.leader(self.rival)
            turn.forbid(f"{moreau.name} stays banished until a peace removes {rival.name}.", self.source)

    def _first_month(self, position: Position) -> Month:
        """Answers the first month in which he can be banished, which the roster gives as his elimination date."""
        return position.rulebook.ranks[self.leader][0].elimination or position.rulebook.start

    def _banish(self, turn: Turn) -> None:
        banished = f"{turn.leader(self.rival).name} banishes {turn.leader(self.leader).name}"
        turn.set(EXILES, self.leader, True)
        if turn.month < self.dies:
            turn.update_leader(self.leader, self.why(f"{banished}."), state="removed", cause="banishment")
        else:
            why = self.why(f"{banished} for good.")
            turn.update_leader(self.leader, why, state="eliminated", cause=None, back=None)

    def _recall(self, turn: Turn) -> None:
        moreau = turn.leader(self.leader)
        if moreau.cause == "banishment":
            reinstate(turn, self.leader, self.why(f"{moreau.name} returns from banishment."))
