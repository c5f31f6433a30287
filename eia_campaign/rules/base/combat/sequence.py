"""The course of a battle fought here: rounds, nightfall, breaking off, pursuit and the end."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from pydantic import Field

from eia_campaign.engine.changes import Change
from eia_campaign.engine.commands import FROM_LINK, Reason
from eia_campaign.engine.picks import ACTING_POWER
from eia_campaign.engine.refusals import Impossible, Malformed
from eia_campaign.engine.turn import Why
from eia_campaign.engine.words import listed
from eia_campaign.rules.base.combat.aftermath import conclude
from eia_campaign.rules.base.combat.pursuit import (
    PursuitClass,
    has_pursuit_tables,
    losses_for,
    losses_told,
    pursuit_class,
    pursuit_losses,
)
from eia_campaign.rules.base.combat.recorded import Points
from eia_campaign.rules.base.combat.round import ROUNDS_A_DAY, WITHDRAW, Combat, share_out, splits_flank
from eia_campaign.rules.base.combat.sieges import SIEGES, Sieges, siege_key
from eia_campaign.rules.base.combat.start import (
    BattleCommand,
    BeginAssault,
    BeginBattle,
    Muster,
    Reinforce,
    awaited,
    may_reinforce,
)
from eia_campaign.rules.base.combat.state import BATTLES, ROLES, TROOPS, Battle, Fight, engaged, other
from eia_campaign.rules.base.combat.state import Field as Battlefield
from eia_campaign.rules.base.combat.tactics import Tactics
from eia_campaign.rules.base.forces.losses import LOSSES, TakeCheapest
from eia_campaign.rules.base.forces.sheets import LinkedPower
from eia_campaign.rules.base.turns.sealed_rounds import ROUNDS
from eia_campaign.rules.empires.in_force import VALUES, value_key
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.armies import MOUNTED, PIECES
from eia_campaign.rules.empires.results import OUTCOMES, Result
from eia_campaign.rules.empires.rule import Answer, Due, Rule, rule
from eia_campaign.rules.empires.settings import Setting
from eia_campaign.rules.empires.standing_answers import Default, Occasion, yes_or_no
from eia_campaign.rules.empires.turn import Turn


def clear_field(fight: Fight) -> None:
    turn = fight.turn
    for role in ROLES:
        for key, piece in fight.pieces(role).items():
            if piece.typed:
                turn.remove(PIECES, key, Why(f"For your record on paper: {piece.told}."))
        for key in fight.troops(role):
            turn.remove(TROOPS, key)
    for key, round in turn.state.rows(ROUNDS).items():
        if (round.rule, round.about) == (Tactics.id, fight.key):
            turn.remove(ROUNDS, key)
    turn.remove(BATTLES, fight.key)


def leave(fight: Fight, role: str) -> str:
    """The battle ends with no victor and no consequences."""
    title = f"{fight.name(role)} withdraws from {fight.battle.place}"
    fight.turn.mention(OUTCOMES, fight.key)
    clear_field(fight)
    return title


def check_losses_taken(fight: Fight) -> None:
    if waiting := [power for role in ROLES for power in fight.battle.force(role).choosing_losses]:
        raise Impossible(f"Losses are still to be chosen by {listed(map(fight.turn.name, waiting))}.")


def check_chief(fight: Fight, role: str, power: str | None) -> None:
    if power and power != (chief := fight.battle.force(role).chief):
        raise Impossible(f"{fight.turn.name(chief)} commands that side.", field="power")


class FightRound(BattleCommand):
    """The round is fought once both commanders are ready, or at once if the game master names neither."""

    label = "Fight the round"
    stages = ("fighting",)

    type: Literal["battle.round"] = "battle.round"
    power: Annotated[str | None, ACTING_POWER, FROM_LINK] = None
    guard: Annotated[int, Field(ge=0, le=2), FROM_LINK] = Field(0, title="Commit the guard for a shift of")

    def run(self, turn: Turn) -> str:
        fight, role = self.fight(turn, self.power)
        check_losses_taken(fight)
        if self.power:
            check_chief(fight, role, self.power)
            if self.guard:
                self._check_guard(fight, role, self.power)
            fight.update_force(role, ready=True, guard=self.guard)
            if not fight.battle.force(other(role)).ready:
                return (
                    f"{fight.name(role)} is ready{' and commits the guard' * bool(self.guard)} at {fight.battle.place}"
                )
        return turn.rule(Battles).fight_round(fight)

    def _check_guard(self, fight: Fight, role: str, power: str) -> None:
        turn, most = fight.turn, fight.turn.state.get(VALUES, value_key("guard_shift", power))
        if not (turn.rule(Battles).guard and most and fight.factors(role)["guard"]):
            raise Impossible("There is no guard that this side can commit.", rule=turn.rule(Combat).source)
        if self.guard > most.total:
            turn.forbid(f"{turn.name(power)}'s guard shifts the table by at most {most.written}.", most.lines[-1].rule)


class LoseCheapest(BattleCommand):
    # A deputy and the clock cannot see the secret loss that `TakeCheapest` names, so this names the battle.
    __doc__ = TakeCheapest.__doc__

    label = TakeCheapest.label
    stages = ("fighting", "nightfall", "pursuit", "ending")

    type: Literal["battle.lose_cheapest"] = "battle.lose_cheapest"
    power: LinkedPower

    def run(self, turn: Turn) -> str:
        fight, role = self.fight(turn, self.power)
        if self.power not in fight.battle.force(role).choosing_losses:
            raise Impossible(f"{turn.name(self.power)} has no losses to choose.", field="power")
        for key, loss in turn.state.rows(LOSSES).items():
            if (loss.battle, loss.power) == (fight.key, self.power):
                TakeCheapest(loss=key).run(turn)
        return f"{turn.name(self.power)} takes its losses"


class Decide(BattleCommand):
    """Stay for another day or leave the field. An assault can be broken off after its first or second round."""

    label = "Stay or leave"
    stages = ("nightfall", "fighting")

    type: Literal["battle.decide"] = "battle.decide"
    power: LinkedPower
    stay: bool = Field(title="Fight on")

    def run(self, turn: Turn) -> str:
        fight, role = self.fight(turn, self.power)
        battle = fight.battle
        check_chief(fight, role, self.power)
        check_losses_taken(fight)
        if battle.stage == "fighting":
            if self.stay or (battle.kind, role) != ("assault", "attacker") or battle.round == 1:
                raise Impossible("Only an assault can be broken off, after its first or second round.")
            fight.update(stage="ending", winner="defender")
            return f"{fight.name(role)} breaks off the assault on {battle.place}"
        if not self.stay:
            fight.update(stage="ending")
            return f"{fight.name(role)} leaves the field of {battle.place} by night"
        fight.update_force(role, ready=True)
        if battle.force(other(role)).ready:
            fight.update(day=battle.day + 1)
            turn.rule(Tactics).start_day(fight)
        return f"{fight.name(role)} stays at {battle.place} for another day"


class Pursue(BattleCommand):
    """The victor's cavalry rides down the broken army."""

    label = "Pursue"
    stages = ("pursuit",)
    rolls = {"pursuit": 1}

    type: Literal["battle.pursue"] = "battle.pursue"
    power: LinkedPower
    percent: Annotated[Annotated[int, Field(ge=0, le=200)] | None, FROM_LINK] = Field(
        None,
        title="Percentage from the chart",
        description="Roll on the pursuit chart in your box, and type the percentage that it gives. 0 means no pursuit.",
    )

    def run(self, turn: Turn) -> str:
        fight, role = self.fight(turn, self.power)
        if role != fight.battle.winner:
            raise Impossible("Only the victor pursues.", field="power")
        check_losses_taken(fight)
        source = turn.rule(Combat).source
        horse = sum(fight.factors(role)[unit] for unit in MOUNTED)
        if self.percent is None:
            count = self._roll(fight, role, horse)
        else:
            count = losses_for(self.percent, horse)
            fight.say(role, Why(losses_told(self.percent, horse), source))
        foot, militia = (turn.figures[f"combat.pursuit.{unit}"].whole for unit in ("infantry", "militia"))
        rates = dict.fromkeys(("guard", "infantry", "feudal", "artillery"), foot) | {"militia": militia}
        share_out(fight, other(role), count, f"the pursuit from {fight.battle.place}", source, per_loss=rates)
        fight.update(stage="ending")
        if self.percent == 0:
            return f"{fight.name(role)} does not pursue from {fight.battle.place}"
        return f"{fight.name(role)} pursues from {fight.battle.place}"

    def _roll(self, fight: Fight, role: str, horse: int) -> int:
        """Answers the number of pursuit losses."""
        turn = fight.turn
        if not has_pursuit_tables(turn):
            raise Malformed("This campaign has no pursuit tables. Type the percentage from your box.", field="percent")
        chase = victors_pursuit_class(fight)
        fight.say(role, chase.why)
        if not chase.number:
            return 0
        die = turn.roll("pursuit", 1, f"{fight.name(role)}'s pursuit", power=fight.battle.force(role).chief).total
        riders = [leader for leader in map(turn.leader, fight.leaders(role)) if leader.leads_cavalry]
        if riders:
            bonus = turn.figures["pursuit.cavalry-leader"]
            die += bonus.whole
            fight.say(role, bonus.why(f"{riders[0].name} is a cavalry leader, and adds {bonus.whole} to the die."))
        losses = pursuit_losses(turn, chase.number, die, horse)
        fight.say(role, losses.why)
        return losses.count


def victors_pursuit_class(field: Battlefield) -> PursuitClass:
    battle = field.battle
    victor = battle.force(battle.winner or "")
    return pursuit_class(field.position, battle.round, victor.morale_lost, battle.terrain)


class EndBattle(BattleCommand):
    """Draw the consequences: political points, leader casualties, disgrace and promotion."""

    label = "End the battle"
    stages = ("ending",)
    rolls = {"attacker_casualty": 2, "defender_casualty": 2}

    type: Literal["battle.end"] = "battle.end"
    power: Annotated[str | None, ACTING_POWER, FROM_LINK] = None
    points: Points = Field({}, title="Political points, if the table shares them otherwise")

    def run(self, turn: Turn) -> str:
        fight, _ = self.fight(turn, self.power)
        check_losses_taken(fight)
        if self.points and not turn.sender.is_game_master:
            raise Impossible("Only the game master can change the points.", field="points")
        battle, title = fight.battle, ""
        result = Result(
            fight.key,
            battle.place,
            (fight.army("attacker"), fight.army("defender")),
            battle.winner,
            battle.kind,
            self.points,
        )
        clear_field(fight)
        if battle.kind == "assault":
            siege = turn.state[SIEGES, siege_key(battle.place)]
            title = turn.rule(Sieges).decide(turn, siege, "stormed" if battle.winner == "attacker" else "repulsed")
        return conclude(turn, result, title)


class CallOff(BattleCommand):
    """Drop a battle that should not have been started. Losses so far stay taken."""

    label = "Call off the battle"
    for_players = False
    stages = ("muster", "tactics", "fighting", "nightfall", "pursuit", "ending")

    type: Literal["battle.call_off"] = "battle.call_off"
    reason: Reason

    def run(self, turn: Turn) -> str:
        fight, _ = self.fight(turn, None)
        place = fight.battle.place
        clear_field(fight)
        return f"The battle at {place} is called off"


def _step_of(battle: Battle) -> str:
    choosing_losses = any(battle.force(role).choosing_losses for role in ROLES)
    return "losses" if choosing_losses else f"{battle.stage}/{battle.round}"


@rule("base.battles", title="Battles fought here", essential=True, needs=("base.combat", "base.sieges", "base.tactics"))
class Battles(Rule):
    """The site runs a battle's rounds, nightfall, breaking off and pursuit."""

    commands = (
        BeginBattle,
        BeginAssault,
        Muster,
        Reinforce,
        FightRound,
        LoseCheapest,
        Decide,
        Pursue,
        EndBattle,
        CallOff,
    )
    occasions = {
        "troops": Occasion(
            "A battle needs my troops", Muster, {"all": Default("All that my sheet has there", {"all_there": True})}
        ),
        "round": Occasion(
            "A round of battle", FightRound, {"fight": Default("Fight, without the guard", {"guard": 0})}
        ),
        "losses": Occasion("My losses in battle", LoseCheapest, {"cheapest": Default("Lose the cheapest")}),
        "nightfall": Occasion("Night falls on a battle", Decide, yes_or_no("stay", "Stay", "Leave the field")),
        "pursuit": Occasion(
            "I may pursue", Pursue, {"none": Default("Do not pursue", {"percent": 0}), "pursue": Default("Pursue")}
        ),
        "ending": Occasion("The fighting is over", EndBattle, {"end": Default("End the battle")}),
    }
    reports = (BATTLES,)

    guard: Annotated[bool, Setting("The guard may be committed")] = True

    def fight_round(self, fight: Fight) -> str:
        combat, battle = fight.turn.rule(Combat), fight.battle
        if combat.withdraws(fight):
            return leave(fight, "defender")
        for role in ROLES:
            combat.bring_up_flank(fight, role)
        late = battle.round > 1 and splits_flank(fight, "attacker") and not fight.battle.attacker.flank_arrived
        if late and battle.defender.tactic == WITHDRAW:
            return leave(fight, "defender")
        first_blood = battle.kind == "assault" and battle.attacker.morale is None
        combat.reveal(fight)
        if first_blood and self._climb_walls(fight):
            if not fight.factors("attacker"):
                fight.update(stage="ending", winner="defender")
            return f"The fleches of {battle.place} take their toll"
        self._after_round(fight, combat.exchange_fire(fight))
        day = f", day {battle.day}" if battle.day > 1 else ""
        return f"Round {battle.round}{day} at {battle.place}"

    def _climb_walls(self, fight: Fight) -> int:
        """Morale has been fixed by now, so these losses do not touch it."""
        sieges = fight.turn.rule(Sieges)
        lost = sieges.plan(fight.turn, fight.turn.state[SIEGES, siege_key(fight.battle.place)].fortress).lost_first
        if lost:
            fight.say(
                "attacker",
                Why(f"The attacker loses {lost} to the fleches before the first round.", f"{sieges.source}.7"),
            )
            share_out(fight, "attacker", lost, f"the walls of {fight.battle.place}", f"{sieges.source}.7")
            for role in ROLES:
                fight.update_force(role, ready=False, guard=0)
        return lost

    def _after_round(self, fight: Fight, broken: list[str]) -> None:
        battle, last = fight.battle, fight.battle.round == ROUNDS_A_DAY
        if battle.kind == "assault" and (broken or last):
            fight.update(stage="ending", winner="attacker" if broken == ["defender"] else "defender")
        elif len(broken) == 1:
            winner = other(broken[0])
            pursues = (
                battle.kind == "field"
                and any(fight.factors(winner)[unit] for unit in MOUNTED)
                and fight.factors(broken[0])
            )
            fight.update(stage="pursuit" if pursues else "ending", winner=winner)
        elif broken or last:
            fight.update(stage="ending" if broken else "nightfall")
        else:
            fight.update(round=battle.round + 1)

    def settle(self, turn: Turn) -> None:
        # The losses themselves are private, but everyone may know who is keeping the battle waiting.
        for key, battle in turn.state.rows(BATTLES).items():
            owing = {loss.power for loss in turn.state.rows(LOSSES).values() if loss.battle == key}
            for role in ROLES:
                Fight(turn, key).update_force(
                    role, choosing_losses=tuple(each for each in battle.force(role).powers if each in owing)
                )

    def before_reversal(self, turn: Turn, changes: Sequence[Change]) -> None:
        fought_over = {siege_key(battle.place) for battle in turn.state.rows(BATTLES).values()} | engaged(turn)
        tables = {change.table for change in changes if change.key in fought_over}
        if tables & {PIECES.name, SIEGES.name} and not any(change.table == BATTLES.name for change in changes):
            raise Impossible("A battle that depends on that entry is being fought. End it or call it off first.")

    def due(self, position: Position) -> Iterator[Due]:
        for key, battle in position.state.rows(BATTLES).items():
            text, answers = self._next_step(Battlefield(position, key))
            if text:
                powers = tuple(dict.fromkeys(each.power for each in answers if battle.role_of(each.power)))
                why = Why(f"At {battle.place}, {text}.")
                yield Due(
                    f"battle/{key}",
                    why,
                    powers,
                    answers,
                    question=why.text,
                    kind="battle",
                    step=_step_of(battle),
                    about=key,
                )

    def _next_step(self, field: Battlefield) -> tuple[str, list[Answer]]:
        battle, key, name = field.battle, field.key, field.position.name
        chiefs = [battle.force(role).chief for role in ROLES if not battle.force(role).ready]

        def answer(command: type[BattleCommand], power: str, text: str, **fields: str | bool | int) -> Answer:
            return Answer(command, {"battle": key, **({"power": power} if power else {}), **fields}, power, text=text)

        if choosing := [power for role in ROLES for power in battle.force(role).choosing_losses]:
            return "losses are being chosen", [
                answer(LoseCheapest, power, f"{name(power)}: lose the cheapest") for power in choosing
            ]
        match battle.stage:
            case "muster":
                return "troops are to be entered", [
                    answer(Muster, power, f"Enter {name(power)}'s troops") for power in awaited(battle)
                ]
            case "fighting":
                answers = [
                    answer(command, power, f"{name(power)}: {text}", **fields)
                    for power in chiefs
                    for command, text, fields in self._choices(field, battle, power)
                ]
                for role in ROLES if battle.round > 1 and battle.kind != "assault" else ():
                    allies = [] if battle.force(role).tried_reinforcing else may_reinforce(field, role)
                    answers += [answer(Reinforce, power, f"{name(power)}: reinforce") for power in allies]
                return f"round {battle.round} is next", [*answers, answer(FightRound, "", "Fight it now")]
            case "nightfall":
                choices = ((True, "stay"), (False, "leave"))
                return "night has fallen", [
                    answer(Decide, power, f"{name(power)}: {text}", stay=stay)
                    for power in chiefs
                    for stay, text in choices
                ]
            case "pursuit":
                victor = battle.force(battle.winner or "").chief
                if not has_pursuit_tables(field.position):
                    return "the victor may pursue", [answer(Pursue, victor, "Pursue")]
                let_go = answer(Pursue, victor, "Let them go", percent=0)
                if not victors_pursuit_class(field).number:
                    return "the victor has lost too much morale to pursue", [let_go]
                return "the victor may pursue", [answer(Pursue, victor, "Pursue"), let_go]
            case "ending":
                ender = battle.force(battle.winner or "attacker").chief
                return "the fighting is over", [
                    answer(EndBattle, ender, "End the battle"),
                    answer(EndBattle, "", "End it with other points"),
                ]
        return "", []

    def _choices(
        self, field: Battlefield, battle: Battle, power: str
    ) -> Iterator[tuple[type[BattleCommand], str, dict[str, int | bool]]]:
        role, most = battle.role_of(power) or "", field.position.state.get(VALUES, value_key("guard_shift", power))
        yield FightRound, "ready to fight", {"guard": 0}
        if self.guard and most and field.factors(role)["guard"]:
            yield from (
                (FightRound, f"commit the guard (+{shift})", {"guard": shift})
                for shift in range(1, min(int(most.total), 2) + 1)
            )
        if battle.round > 1 and battle.kind != "assault" and not battle.force(role).tried_reinforcing:
            yield Reinforce, "reinforce", {}
        if battle.round > 1 and (battle.kind, role) == ("assault", "attacker"):
            yield Decide, "break off", {"stay": False}
