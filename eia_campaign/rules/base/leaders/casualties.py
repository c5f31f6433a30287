"""Leader casualties: one die kills him or says how many complete months he is out."""

from collections.abc import Iterator
from typing import Annotated, Literal

from eia_campaign.engine.commands import Command
from eia_campaign.engine.month import Month
from eia_campaign.engine.refusals import Impossible
from eia_campaign.engine.turn import Why
from eia_campaign.engine.words import counted
from eia_campaign.rules.base.leaders.rosters import leader_event
from eia_campaign.rules.empires.hooks.leaders import AtRisk, Succeeds
from eia_campaign.rules.empires.picks import leader_who_is
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.results import Army, Result
from eia_campaign.rules.empires.rule import Event, Rule, rule
from eia_campaign.rules.empires.tables import Cause
from eia_campaign.rules.empires.turn import Turn


def kill(turn: Turn, key: str, why: Why) -> None:
    turn.update_leader(key, why, state="eliminated", cause="killed", back=None, promotion_earned=None)


def lay_up(
    turn: Turn, key: str, months: int, what: str, rule: str, cause: Cause | None = None, since: Month | None = None
) -> None:
    """Puts a leader out for so many complete months, or for longer if an older wound keeps him out."""
    leader = turn.leader(key)
    back = (since or turn.month).after_complete(months)
    if leader.back:
        back = max(back, leader.back)
    why = Why(f"{what} for {counted(months, 'complete month')}, until {back.name} opens.", rule)
    if leader.state == "removed":
        turn.update_leader(key, why, back=back)
    else:
        turn.update_leader(key, why, back=back, state="wounded", cause=cause)


def _absent_at_risk(position: Position, army: Army) -> list[tuple[str, str]]:
    """Lists the leaders who can be hit although they were not there, each with the rule that says so."""
    absent = []
    for each in position.rules.having(AtRisk):
        absent += [(key, each.source) for key in each.at_risk(position, army)]
    return absent


def _draw(turn: Turn, role: str, number: int) -> int:
    """Draws evenly from 0 to `number` - 1, with dice as digits. A result that would favour some is rolled again."""
    while True:
        drawn = 0
        outcomes = 1
        while outcomes < number:
            digit = turn.roll(f"{role}_pick", 1, "Which leader is hit").total - 1
            drawn = drawn * 6 + digit
            outcomes *= 6
        if drawn < outcomes - outcomes % number:
            return drawn % number


class Casualty(Command):
    """A leader has been hit. One die says whether he dies or how long he is out."""

    label = "Leader casualty"
    kind = "leaders"
    rolls = {"wound": 1}

    type: Literal["leader.casualty"] = "leader.casualty"
    leader: Annotated[str, leader_who_is("in_play", "transferred")]

    def run(self, turn: Turn) -> str:
        casualties = turn.rule(Casualties)
        leader = turn.leader(self.leader)
        absent = f"{leader.name} is not in the field ({leader.condition})."
        if leader.state in ("waiting", "eliminated"):
            raise Impossible(absent, rule=casualties.source, field="leader")
        if leader.state != leader.fit_state:
            turn.forbid(absent, casualties.source)
        casualties.strike(turn, self.leader)
        return f"{leader.name} is a casualty"


@rule("base.casualties", title="Leader casualties")
class Casualties(Rule):
    """After a battle a leader may be wounded or killed."""

    commands = (Casualty,)

    def kills(self, position: Position, face: int) -> bool:
        return face >= position.figures["leaders.killed-on"].whole

    def strike(self, turn: Turn, key: str) -> None:
        """Rolls for a leader who has been hit. He is killed, or out for as many months as the die shows."""
        name = turn.leader(key).name
        die = turn.roll("wound", 1, f"{name}'s wound", power=turn.leader(key).power).total
        if not self.kills(turn, die):
            lay_up(turn, key, die, f"{name} is wounded", self.source)
        elif not any(each.succeeds(turn, key) for each in turn.rules.having(Succeeds)):
            kill(turn, key, self.why(f"{name} is killed."))

    def after_battle(self, turn: Turn, result: Result) -> None:
        hit_on = turn.figures["leaders.hit-on"]
        odds = f"A leader is hit on {hit_on.value}."
        for army in result.armies:
            if not army.present:
                continue
            label = f"The risk to the {army.role}'s leaders"
            roll = turn.roll(f"{army.role}_casualty", 2, label, odds, power=army.powers[0])
            if roll.total >= hit_on.whole:
                self._hit_one(turn, army, at_sea=result.kind == "naval", provisional=hit_on.provisional)

    def _hit_one(self, turn: Turn, army: Army, *, at_sea: bool, provisional: bool) -> None:
        """Draws the leader who is hit, among those present and those whom another rule puts at risk."""
        absent = [] if at_sea else _absent_at_risk(turn, army)
        at_risk = list(dict.fromkeys([*army.present, *(key for key, _ in absent)]))
        key = at_risk[_draw(turn, army.role, len(at_risk))]
        text = f"{turn.leader(key).name} is hit"
        if len(at_risk) > 1:
            text += f", of {len(at_risk)} at risk"
        source = absent[0][1] if absent else self.source
        turn.note(Why(f"{text}.", source, provisional), powers=army.powers)
        self.strike(turn, key)

    def events(self, position: Position, first: Month, last: Month) -> Iterator[Event]:
        for key, leader in position.leaders().items():
            if leader.state != "wounded" or not leader.back:
                continue
            row = position.rulebook.ranks[key][0]
            leaves_first = row.elimination and not row.special and first <= row.elimination <= leader.back
            if leaves_first:
                continue
            if leader.cause == "vacancy":
                why = self.why(f"A new {leader.name} takes office.")
            else:
                why = self.why(f"{leader.name} is fit again.")
            yield leader_event(position, leader.back, key, why, state=leader.fit_state, back=None, cause=None)
