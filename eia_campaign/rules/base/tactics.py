"""Each day of a field battle starts with sealed tactics, which open as soon as both are in."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import Field

from eia_campaign.engine.commands import Choice, Pick
from eia_campaign.engine.refusals import Impossible, Malformed
from eia_campaign.rules.base.combat import OUTFLANK, WITHDRAW, Combat
from eia_campaign.rules.base.field import BATTLES, ROLES, TROOPS, Fight
from eia_campaign.rules.base.rounds import ROUNDS, Round, RoundRule, SealedAnswer
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.results import REPORTS
from eia_campaign.rules.empires.rule import rule
from eia_campaign.rules.empires.turn import Turn

TACTICS = {
    "attacker": ("outflank", "assault", "escalated_assault", "echelon", "probe"),
    "defender": ("outflank", "counterattack", "escalated_counterattack", "cordon", "withdraw", "defend"),
}


def spoken(tactic: str) -> str:
    return tactic.replace("_", " ").title()


class SealTactic(SealedAnswer):
    """Choose your tactic. Both are shown as soon as the second is sealed."""

    label = "Seal my tactic"

    type: Literal["answer.tactic"] = "answer.tactic"
    tactic: Annotated[str, Pick("tactic", lambda position: (), strict=False)]
    flank: Annotated[int, Field(ge=0, le=1000)] = Field(0, title="If outflanking, factors sent round the flank")

    @classmethod
    def narrow(cls, position: Position, given: Mapping[str, str]) -> Mapping[str, Iterable[Choice]]:
        round = position.state.get(ROUNDS, given.get("round", ""))
        battle = position.state.get(BATTLES, round.about) if round else None
        role = battle.role_of(given.get("power", "")) if battle else None
        return {"tactic": [Choice(tactic, spoken(tactic)) for tactic in TACTICS.get(role or "", ())]}

    def reads_secrets(self) -> bool:
        return self.tactic == OUTFLANK

    def check(self, turn: Turn) -> None:
        fight = Fight(turn, turn.state[ROUNDS, self.round].about)
        role = fight.battle.role_of(self.power) or ""
        if self.tactic not in TACTICS[role]:
            raise Malformed(f"The {role} chooses from: {', '.join(TACTICS[role])}.", field="tactic")
        if self.tactic != OUTFLANK:
            return
        if not fight.commander(role) or fight.battle.force(role).corps < 2:
            raise Impossible(
                "Outflanking needs a leader and at least two corps.", rule=turn.rule(Combat).source, field="tactic"
            )
        if not 0 < self.flank < fight.factors(role).total():
            raise Malformed("Send some of the factors round the flank, and keep some in front.", field="flank")

    def told(self, position: Position) -> str:
        return spoken(self.tactic)


@rule("base.tactics")
class Tactics(RoundRule[SealTactic]):
    commands = (SealTactic,)
    answer = SealTactic
    optional = False
    needs_every_answer = True

    def start_day(self, fight: Fight) -> None:
        for role in ROLES:
            fight.update_force(role, tactic=None, morale=None, morale_lost=Decimal(0), flank_arrived=False, ready=False)
        battle = fight.battle
        fight.update(stage="tactics" if battle.kind == "field" else "fighting", round=1)
        if battle.kind == "field":
            chiefs = [battle.force(role).chief for role in ROLES]
            self.start_round(fight.turn, f"Tactics at {battle.place}", chiefs, about=fight.key)

    def resolve(self, turn: Turn, round: Round, answers: Mapping[str, SealTactic]) -> None:
        fight = Fight(turn, round.about)
        turn.mention(REPORTS, fight.key)
        for role, power in zip(ROLES, round.powers, strict=True):
            fight.update_force(role, tactic=answers[power].tactic)
            flank = answers[power].flank if answers[power].tactic == OUTFLANK else 0
            for key, troops in sorted(fight.troops(role).items(), key=lambda each: each[1].power != power):
                turn.set(TROOPS, key, troops.model_copy(update={"flank": flank}))
                flank = 0
        fight.update(stage="fighting")
        if fight.battle.defender.tactic != WITHDRAW:
            turn.rule(Combat).reveal(fight)
