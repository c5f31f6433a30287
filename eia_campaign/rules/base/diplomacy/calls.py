"""Calls to allies: after a declaration each is asked in turn, the defender's first, and the camps grow."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from eia_campaign.engine.commands import FROM_LINK, Command
from eia_campaign.engine.picks import ActingPower, AnyPower
from eia_campaign.engine.refusals import Impossible, Refusal
from eia_campaign.engine.values import Name
from eia_campaign.engine.words import listed, signed
from eia_campaign.rules.base.diplomacy.alliances import breach
from eia_campaign.rules.base.diplomacy.relations import relate
from eia_campaign.rules.base.diplomacy.treaties import TRUCE, binding
from eia_campaign.rules.empires.facts import AllyCalled, CallAnswered
from eia_campaign.rules.empires.hooks.diplomacy import AfterDeclaring
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.politics import CAMPS, Call, Camps, Declaration
from eia_campaign.rules.empires.rule import Answer, Due, Rule, rule
from eia_campaign.rules.empires.standing_answers import Occasion, yes_or_no
from eia_campaign.rules.empires.tables import STATUS
from eia_campaign.rules.empires.turn import Turn


def refusal_figure(camps: Camps, ally: str) -> str:
    return "pp.refuse-defender" if ally in camps.defenders else "pp.refuse-aggressor"


def targets(position: Position, camps: Camps, call: Call) -> tuple[str, ...]:
    """Those on whom the called power would declare by joining."""
    return tuple(
        rival
        for rival in camps.rivals_of(call.ally)
        if any(position.at_war(rival, member) for member in camps.side_of(call.ally))
        and not position.at_war(call.power, rival)
        and not binding(position, TRUCE, call.power, rival)
    )


def stands(position: Position, camps: Camps, call: Call) -> bool:
    return (
        call.power not in camps.members
        and position.allied(call.power, call.ally)
        and bool(targets(position, camps, call))
    )


class AnswerCall(Command):
    """An ally has gone to war. Join its camp, or refuse and break the alliance."""

    label = "Answer a call"
    kind = "diplomacy"
    for_players = True

    type: Literal["war.answer"] = "war.answer"
    power: ActingPower
    ally: AnyPower = Field(title="Called by")
    join: bool = Field(title="Joins the war")
    war: Annotated[Name | None, FROM_LINK] = Field(None, description="The key in `camps`, if the ally calls twice.")

    def run(self, turn: Turn) -> str:
        calls, call = turn.rule(Calls), Call(power=self.power, ally=self.ally)
        key = calls.find(turn, call, self.war)
        if call not in calls.awaited(turn.state[CAMPS, key]):
            turn.forbid("The defender's allies answer first.", calls.source)
        calls.answer(turn, key, call, self.join)
        return turn.report(CallAnswered(power=self.power, ally=self.ally, joins=self.join))


class ExcuseAlly(Command):
    """A power at war chooses not to call an ally. The alliance stands."""

    label = "Excuse an ally"
    kind = "diplomacy"
    for_players = True

    type: Literal["war.excuse"] = "war.excuse"
    power: ActingPower
    ally: AnyPower = Field(title="Does not call")

    def run(self, turn: Turn) -> str:
        calls, call = turn.rule(Calls), Call(power=self.ally, ally=self.power)
        key = calls.find(turn, call)
        if calls.general:
            turn.forbid("The call goes to every ally.", calls.source)
        calls.strike(turn, key, call)
        return f"{turn.name(self.power)} does not call {turn.name(self.ally)}"


@rule("base.calls", title="Calls to allies", essential=True)
class Calls(Rule):
    """After a declaration each ally is asked in turn."""

    commands = (AnswerCall, ExcuseAlly)
    occasions = {"call": Occasion("An ally calls me to war", AnswerCall, yes_or_no("join", "Join", "Refuse"))}
    reports = (CAMPS,)
    general: ClassVar[bool] = False
    """Whether every ally must be called, those of a power that joins included."""

    def summon(self, turn: Turn, key: str, ally: str) -> None:
        camps = turn.state[CAMPS, key]
        for power in turn.allies(ally):
            call = Call(power=power, ally=ally)
            if call not in camps.made and stands(turn, camps, call):
                camps = camps.model_copy(update={"calls": (*camps.calls, call), "made": (*camps.made, call)})
                turn.note(self.why(f"{turn.name(ally)} calls {turn.name(power)}."), powers=(ally, power))
        turn.set(CAMPS, key, camps)

    def awaited(self, camps: Camps) -> list[Call]:
        return [call for call in camps.calls if call.ally in camps.defenders] or list(camps.calls)

    def find(self, turn: Turn, call: Call, war: str | None = None) -> str:
        """The war in which that call is made. If there are several, one in which its turn has come."""
        wars = {
            key: camps for key, camps in turn.state.rows(CAMPS).items() if call in camps.calls and war in (None, key)
        }
        if not wars:
            raise Impossible(f"{turn.name(call.ally)} is not calling {turn.name(call.power)}.", rule=self.source)
        return min(wars, key=lambda key: call not in self.awaited(wars[key]))

    def strike(self, turn: Turn, key: str, call: Call) -> None:
        camps = turn.state[CAMPS, key]
        turn.set(CAMPS, key, camps.model_copy(update={"calls": tuple(each for each in camps.calls if each != call)}))

    def answer(self, turn: Turn, key: str, call: Call, join: bool) -> None:
        self.strike(turn, key, call)
        camps, power = turn.state[CAMPS, key], call.power
        if not join:
            breach(turn, power, call.ally, refusal_figure(camps, call.ally), f"refusing {turn.name(call.ally)}'s call")
            return
        enemies = targets(turn, camps, call)
        side = "defenders" if call.ally in camps.defenders else "aggressors"
        camps = camps.model_copy(
            update={side: (*camps.side_of(call.ally), power), "declarers": (*camps.declarers, power)}
        )
        turn.set(CAMPS, key, camps)
        for enemy in enemies:
            if turn.allied(power, enemy):
                breach(turn, power, enemy, refusal_figure(camps, enemy), f"siding against {turn.name(enemy)}")
            relate(turn, power, enemy, "war", self.source)
            turn.charge(power, "pp.declare", f"declaring war on {turn.name(enemy)}")
        for each in turn.rules.having(AfterDeclaring):
            each.after_declaring(turn, Declaration(power, enemies, camps, answers_call=True))
        if self.general:
            self.summon(turn, key, power)
        if side == "defenders":  # the aggressor's allies answer later, so it is the grown camp that counts for them
            for aggressor in camps.aggressors if self.general else camps.aggressors[:1]:
                self.summon(turn, key, aggressor)

    def settle(self, turn: Turn) -> None:
        for key, camps in turn.state.rows(CAMPS).items():
            if not any(turn.at_war(one, other) for one in camps.aggressors for other in camps.defenders):
                turn.remove(CAMPS, key)
            elif camps.calls:
                calls = tuple(call for call in camps.calls if stands(turn, camps, call))
                turn.set(CAMPS, key, camps.model_copy(update={"calls": calls}))

    def due(self, position: Position) -> Iterator[Due]:
        for key, camps in position.state.rows(CAMPS).items():
            for call in self.awaited(camps):
                power, ally = position.name(call.power), position.name(call.ally)
                against = targets(position, camps, call)
                enemies = listed(map(position.name, against))
                fields = {"power": call.power, "ally": call.ally, "war": key}
                answers = [
                    Answer(
                        AnswerCall,
                        {**fields, "join": join},
                        call.power,
                        text=f"{verb} ({self._price(position, key, call, join)})",
                    )
                    for join, verb in ((True, "Join"), (False, "Refuse"))
                ]
                if not self.general:
                    answers.append(Answer(ExcuseAlly, {"power": call.ally, "ally": call.power}, call.ally))
                why = self.why(
                    f"{ally} calls {power} to war against {enemies}.",
                    AllyCalled(power=call.power, by=call.ally, against=against),
                )
                yield Due(
                    f"call/{key}/{call.power}/{call.ally}",
                    why,
                    (call.power,),
                    answers,
                    question=why.text,
                    kind="call",
                    step="/".join(against),
                )

    def _price(self, position: Position, key: str, call: Call, join: bool) -> str:
        trial = Turn.trial(position)
        try:
            self.answer(trial, key, call, join)
        except Refusal:
            return "not allowed"
        return f"{signed(trial.state[STATUS, call.power] - position.state[STATUS, call.power])} PP"
