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
from eia_campaign.rules.empires.results import Result
from eia_campaign.rules.empires.rule import Event, Rule, rule
from eia_campaign.rules.empires.tables import Cause
from eia_campaign.rules.empires.turn import Turn


def kill(turn: Turn, key: str, why: Why) -> None:
    turn.update_leader(key, why, state="eliminated", cause="killed", back=None, promotion_earned=None)


def lay_up(
    turn: Turn, key: str, months: int, what: str, rule: str, cause: Cause | None = None, since: Month | None = None
) -> None:
    """Out for so many complete months, or as long as an older wound keeps him, whichever ends later."""
    leader = turn.leader(key)
    back = (since or turn.month).after_complete(months)
    back = max(back, leader.back or back)
    why = Why(f"{what} for {counted(months, 'complete month')}, until {back.name} opens.", rule)
    if leader.state == "removed":
        turn.update_leader(key, why, back=back)
    else:
        turn.update_leader(key, why, back=back, state="wounded", cause=cause)


class Casualty(Command):
    """A leader has been hit. One die says whether he dies or how long he is out."""

    label = "Leader casualty"
    kind = "leaders"
    rolls = {"wound": 1}

    type: Literal["leader.casualty"] = "leader.casualty"
    leader: Annotated[str, leader_who_is("in_play", "transferred")]

    def run(self, turn: Turn) -> str:
        casualties, leader = turn.rule(Casualties), turn.leader(self.leader)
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
        name = turn.leader(key).name
        die = turn.roll("wound", 1, f"{name}'s wound", power=turn.leader(key).power).total
        if not self.kills(turn, die):
            lay_up(turn, key, die, f"{name} is wounded", self.source)
        elif not any(each.succeeds(turn, key) for each in turn.rules.having(Succeeds)):
            kill(turn, key, self.why(f"{name} is killed."))

    def after_battle(self, turn: Turn, result: Result) -> None:
        hit_on = turn.figures["leaders.hit-on"]
        for army in result.armies:
            if not army.present:
                continue
            odds = f"A leader is hit on {hit_on.value}."
            label = f"The risk to the {army.role}'s leaders"
            if turn.roll(f"{army.role}_casualty", 2, label, odds, power=army.powers[0]).total >= hit_on.whole:
                off_map = [
                    (key, each)
                    for each in turn.rules.having(AtRisk)
                    if result.kind != "naval"
                    for key in each.at_risk(turn, army)
                ]
                at_risk = list(dict.fromkeys([*army.present, *(key for key, _ in off_map)]))
                key = at_risk[self._draw(turn, army.role, len(at_risk))]
                text = f"{turn.leader(key).name} is hit" + (
                    f", of {len(at_risk)} at risk." if len(at_risk) > 1 else "."
                )
                turn.note(
                    Why(text, off_map[0][1].source if off_map else self.source, hit_on.provisional), powers=army.powers
                )
                self.strike(turn, key)

    @staticmethod
    def _draw(turn: Turn, role: str, number: int) -> int:
        """Evenly, with dice as digits. A total past the last whole multiple is rolled again."""
        while True:
            drawn, sides = 0, 1
            while sides < number:
                drawn, sides = drawn * 6 + turn.roll(f"{role}_pick", 1, "Which leader is hit").total - 1, sides * 6
            if drawn < sides - sides % number:
                return drawn % number

    def events(self, position: Position, first: Month, last: Month) -> Iterator[Event]:
        for key, leader in position.leaders().items():
            if leader.state == "wounded" and leader.back:
                row = position.rulebook.ranks[key][0]
                if row.elimination and not row.special and first <= row.elimination <= leader.back:
                    continue
                text = (
                    f"A new {leader.name} takes office."
                    if leader.cause == "vacancy"
                    else f"{leader.name} is fit again."
                )
                yield leader_event(
                    position, leader.back, key, self.why(text), state=leader.fit_state, back=None, cause=None
                )
