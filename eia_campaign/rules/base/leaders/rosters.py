"""Leaders arrive and leave on their printed dates, as the month opens."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, Any, Literal

from pydantic import Field

from eia_campaign.engine.commands import Command, Reason
from eia_campaign.engine.month import Month
from eia_campaign.engine.refusals import Impossible, Malformed
from eia_campaign.engine.turn import SILENTLY, Why
from eia_campaign.rules.empires.facts import LeaderArrives, LeaderLeaves
from eia_campaign.rules.empires.picks import MONTH_AHEAD, leader_who_is
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.rule import Event, Rule, rule
from eia_campaign.rules.empires.rulebook import LeaderRow, Rulebook
from eia_campaign.rules.empires.tables import LEADERS, Leader
from eia_campaign.rules.empires.turn import Turn


def leader_event(position: Position, month: Month, key: str, why: Why, **fields: Any) -> Event:
    """A dated change to one leader."""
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
        old, ranks = turn.leader(self.leader), turn.rulebook.ranks[self.leader]
        fields: dict[str, Any] = {}
        if state := self.state or (self.back and "wounded"):
            if (state == "wounded") != bool(self.back) or (self.back and self.back <= turn.month):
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
        for key, (row, *_) in turn.rulebook.ranks.items():
            turn.set(LEADERS, key, self._by_dates(row, turn.month))

    def after_amendment(self, turn: Turn, old: Rulebook, as_of: Month) -> None:
        for key, ranks in turn.rulebook.ranks.items():
            if ranks == old.ranks.get(key):
                continue
            leader, was = self._by_dates(ranks[0], as_of), turn.state.get(LEADERS, key)
            if was:
                dated = self._by_dates(old.ranks[key][0], as_of).state
                # New dates move a man only if they differ, and never bring back one whom the game itself took.
                moves = leader.state != dated and (was.state != "eliminated" or (dated == was.state and not was.cause))
                counter = ranks[min(was.rank, len(ranks)) - 1].model_dump(include={"rank", "name", "ratings", "power"})
                leader = (leader if moves else was).model_copy(update=counter)
            why = ranks[0].why(f"{leader.name} ({leader.ratings}) is {leader.condition}.")
            if was and was.state == leader.state:
                rated = was.ratings != leader.ratings and was.state != "eliminated"
                why = ranks[0].why(f"{leader.name} is now rated {leader.ratings}.") if rated else SILENTLY
            turn.set(LEADERS, key, leader, why)

    def _by_dates(self, row: LeaderRow, month: Month) -> Leader:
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
                    fate = f"goes to {position.name(row.transfer_to)}" if row.transfer_to else "is eliminated"
                    fact = None if row.transfer_to else LeaderLeaves(name=leader.name, power=row.power)
                    why = row.why(f"{leader.name} of {position.name(row.power)} {fate}.", fact)
                    yield leader_event(position, row.elimination, key, why, **self._departure(row))

    @staticmethod
    def _departure(row: LeaderRow) -> dict[str, str | None]:
        state = "transferred" if row.transfer_to else "eliminated"
        return {"state": state, "serves": row.transfer_to or None, "back": None, "cause": None}
