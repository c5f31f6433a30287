"""Leaders arrive and leave on their printed dates, as the month opens."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, Any, Literal

from pydantic import Field

from eia_campaign.engine.commands import Command, Reason
from eia_campaign.engine.month import Month
from eia_campaign.engine.refusals import Impossible, Malformed
from eia_campaign.engine.turn import SILENTLY, Why
from eia_campaign.rules.base.leaders.wounds import return_is_valid
from eia_campaign.rules.empires.facts import LeaderArrives, LeaderLeaves
from eia_campaign.rules.empires.picks import MONTH_AHEAD, leader_who_is
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.rule import Event, Rule, rule
from eia_campaign.rules.empires.rulebook import LeaderRow, Rulebook
from eia_campaign.rules.empires.tables import LEADERS, Leader
from eia_campaign.rules.empires.turn import Turn


def leader_event(position: Position, month: Month, key: str, why: Why, **fields: Any) -> Event:
    """Makes an event that changes these fields of one leader as its month opens."""
    change = partial(Turn.update_leader, key=key, why=why, **fields)
    return Event(month, why, (position.leader(key).power,), change)


class SetLeader(Command):
    """Put a leader's record right, whatever the rules say. Leave what is unchanged empty."""

    label = "Set a leader"
    kind = "correction"

    type: Literal["leader.set"] = "leader.set"
    leader: Annotated[str, leader_who_is()]
    state: Literal["waiting", "in_play", "wounded", "removed", "eliminated"] | None = None
    back: Annotated[Month | None, MONTH_AHEAD] = Field(None, title="If wounded, back in")
    rank: Annotated[int, Field(ge=1, le=9)] | None = Field(
        None, description="For a leader who can be promoted. 1 is his first counter."
    )
    reason: Reason

    def run(self, turn: Turn) -> str:
        old = turn.leader(self.leader)
        ranks = turn.rulebook.ranks[self.leader]
        fields: dict[str, Any] = {}
        if self.state or self.back:
            state = self.state or "wounded"
            if not return_is_valid(state == "wounded", self.back, turn.month):
                raise Malformed("A wounded leader, and no other, needs a later month to be back in.", field="back")
            fields |= {
                "state": old.fit_state if state == "in_play" else state,
                "back": self.back,
                "cause": None,
            }
        if self.rank:
            if self.rank > len(ranks):
                raise Malformed(f"{old.name}'s highest rank is {len(ranks)}.", field="rank")
            fields |= ranks[self.rank - 1].model_dump(include={"rank", "name", "ratings"})
        new = old.model_copy(update=fields)
        if new == old:
            raise Impossible("The record already says so.")
        turn.set(LEADERS, self.leader, new, Why(f"{new.name} ({new.ratings}) is {new.condition}."))
        return f"The record is set for {old.name}"


@rule("base.rosters", title="Leaders' dates", essential=True)
class Rosters(Rule):
    """Leaders arrive and leave as the month opens."""

    commands = (SetLeader,)

    def open(self, turn: Turn) -> None:
        for key, ranks in turn.rulebook.ranks.items():
            turn.set(LEADERS, key, self._by_dates(ranks[0], turn.month))

    def after_amendment(self, turn: Turn, old: Rulebook, as_of: Month) -> None:
        for key, ranks in turn.rulebook.ranks.items():
            if ranks == old.ranks.get(key):
                continue
            was = turn.state.get(LEADERS, key)
            leader = self._by_dates(ranks[0], as_of)
            if was:
                by_old_dates = self._by_dates(old.ranks[key][0], as_of)
                if not self._new_dates_move(was, by_old_dates, leader):
                    leader = was
                counter = ranks[min(was.rank, len(ranks)) - 1]
                leader = leader.model_copy(update=counter.model_dump(include={"rank", "name", "ratings", "power"}))
            turn.set(LEADERS, key, leader, self._news(ranks[0], was, leader))

    @staticmethod
    def _new_dates_move(was: Leader, by_old_dates: Leader, by_new_dates: Leader) -> bool:
        """Says whether changed dates move a leader. They never bring back one who was eliminated in play."""
        if by_new_dates.state == by_old_dates.state:
            return False
        if was.state != "eliminated":
            return True
        return by_old_dates.state == "eliminated" and not was.cause

    @staticmethod
    def _news(row: LeaderRow, was: Leader | None, leader: Leader) -> Why:
        """Says what the changed rules have done to a leader, if it is worth a line."""
        if not was or was.state != leader.state:
            return row.why(f"{leader.name} ({leader.ratings}) is {leader.condition}.")
        if was.ratings != leader.ratings and was.state != "eliminated":
            return row.why(f"{leader.name} is now rated {leader.ratings}.")
        return SILENTLY

    def _by_dates(self, row: LeaderRow, month: Month) -> Leader:
        """Answers how a leader stands in this month by his printed dates alone."""
        leader = Leader(name=row.name, power=row.power, ratings=row.ratings, state="in_play")
        if row.arrival and row.arrival > month:
            return leader.model_copy(update={"state": "waiting"})
        if row.elimination and row.elimination <= month and not row.special:
            return leader.model_copy(update=self._departure(row))
        return leader

    def events(self, position: Position, first: Month, last: Month) -> Iterator[Event]:
        for key, ranks in position.rulebook.ranks.items():
            row = ranks[0]
            if row.arrival and first <= row.arrival <= last and position.leader(key).state == "waiting":
                text = f"{row.name} ({row.ratings}) arrives for {position.name(row.power)}."
                why = row.why(text, LeaderArrives(name=row.name, power=row.power))
                yield leader_event(position, row.arrival, key, why, state="in_play")
            if row.elimination and first <= row.elimination <= last and not row.special:
                leader = position.leader(key)
                if leader.state != "eliminated":
                    why = self._why_he_leaves(position, row, leader)
                    yield leader_event(position, row.elimination, key, why, **self._departure(row))

    @staticmethod
    def _why_he_leaves(position: Position, row: LeaderRow, leader: Leader) -> Why:
        who = f"{leader.name} of {position.name(row.power)}"
        if row.transfer_to:
            return row.why(f"{who} goes to {position.name(row.transfer_to)}.")
        return row.why(f"{who} is eliminated.", LeaderLeaves(name=leader.name, power=row.power))

    @staticmethod
    def _departure(row: LeaderRow) -> dict[str, str | None]:
        state = "transferred" if row.transfer_to else "eliminated"
        return {"state": state, "serves": row.transfer_to or None, "back": None, "cause": None}
