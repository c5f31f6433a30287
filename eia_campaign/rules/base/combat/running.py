"""The rule that runs a battle here: it gathers the commands, and asks the players for each next step."""

from collections.abc import Collection, Iterator, Sequence

from eia_campaign.engine.changes import Change
from eia_campaign.engine.refusals import Impossible
from eia_campaign.engine.turn import Why
from eia_campaign.rules.base.combat.mustering import Absent, Muster, awaited
from eia_campaign.rules.base.combat.raising import BeginBattle, enter_after_losses, is_freed_to_enter
from eia_campaign.rules.base.combat.reinforcing import Reinforce, may_reinforce
from eia_campaign.rules.base.combat.retreats import (
    RETREATS,
    RetreatTo,
    drop_finished_retreats,
    order_retreat,
    retreats_due,
)
from eia_campaign.rules.base.combat.round_steps import RoundSteps
from eia_campaign.rules.base.combat.sequence import (
    MOST_GUARD_SHIFT,
    CallOff,
    Decide,
    EndBattle,
    FightRound,
    LoseCheapest,
    Pursue,
    victors_pursuit_class,
)
from eia_campaign.rules.base.combat.standing import STANDING, LeaveChoices, next_step
from eia_campaign.rules.base.combat.start import BattleCommand
from eia_campaign.rules.base.combat.state import BATTLES, ROLES, Fight, engaged
from eia_campaign.rules.base.combat.state import Field as Battlefield
from eia_campaign.rules.base.forces.losses import LOSSES
from eia_campaign.rules.base.sieges.assault import BeginAssault, Sortie
from eia_campaign.rules.base.sieges.cities import SIEGES, siege_at
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.armies import PIECES
from eia_campaign.rules.empires.results import Result
from eia_campaign.rules.empires.rule import Answer, Due, rule
from eia_campaign.rules.empires.standing_answers import Default, Occasion, yes_or_no
from eia_campaign.rules.empires.turn import Turn


def _answer(field: Battlefield, command: type[BattleCommand], power: str, text: str, **fields: bool | int) -> Answer:
    """Makes a button for a step of this battle. With no power it is the game master's."""
    whose = {"power": power} if power else {}
    return Answer(command, {"battle": field.key, **whose, **fields}, power, text=text)


def _named_answer(
    field: Battlefield, command: type[BattleCommand], power: str, text: str, **fields: bool | int
) -> Answer:
    return _answer(field, command, power, f"{field.country_name(power)}: {text}", **fields)


def _muster_answers(field: Battlefield) -> Iterator[Answer]:
    for power in awaited(field.battle):
        yield _answer(field, Muster, power, f"Enter {field.country_name(power)}'s troops")
        yield _named_answer(field, Absent, power, "no troops there")


def _nightfall_answers(field: Battlefield) -> Iterator[Answer]:
    for role in ROLES:
        force = field.battle.force(role)
        if not force.ready:
            yield _named_answer(field, Decide, force.chief, "stay", stay=True)
            yield _named_answer(field, Decide, force.chief, "leave", stay=False)


def _pursuit_step(field: Battlefield) -> tuple[str, list[Answer]]:
    victor = field.battle.force(field.battle.winner or "").chief
    pursue = _answer(field, Pursue, victor, "Pursue")
    let_go = _answer(field, Pursue, victor, "Let them go", percent=0)
    if not victors_pursuit_class(field).number:
        return "the victor has lost too much morale to pursue", [let_go]
    return "the victor may pursue", [pursue, let_go]


def _ending_answers(field: Battlefield) -> Iterator[Answer]:
    ender = field.battle.force(field.battle.winner or "attacker").chief
    yield _answer(field, EndBattle, ender, "End the battle")
    yield _answer(field, EndBattle, "", "End it with other points")


def _check_assaults_can_resume(turn: Turn, changes: Sequence[Change]) -> None:
    """An assault cannot be ended without its siege, so it is not brought back once that is over."""
    if any(change.table == SIEGES.name and change.after is None for change in changes):
        return  # the reversal brings the siege back too
    ended = [BATTLES.read(change.before) for change in changes if change.table == BATTLES.name and change.after is None]
    if any(battle.kind == "assault" and not siege_at(turn, battle.place) for battle in ended):
        raise Impossible("That siege has ended since. Reverse its end first, or rewind.")


@rule("base.battles", title="Battles fought here", essential=True, needs=("base.combat", "base.sieges", "base.tactics"))
class Battles(RoundSteps):
    """The site runs a battle's rounds, nightfall, breaking off and pursuit."""

    commands = (
        BeginBattle,
        BeginAssault,
        Sortie,
        Muster,
        Absent,
        Reinforce,
        FightRound,
        LoseCheapest,
        Decide,
        Pursue,
        EndBattle,
        CallOff,
        LeaveChoices,
        RetreatTo,
    )
    rolls = EndBattle.rolls  # any step may run on to the end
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
    reports = (BATTLES, STANDING)

    def carry_on(self, turn: Turn, battle: str, title: str) -> str:
        fight = Fight(turn, battle)
        while turn.state.get(BATTLES, battle) and (step := next_step(fight)):
            turn.cut(title)
            turn.note(Why("This step followed by itself."))  # the entry bears the name of whoever set it off
            title = step.take_step(turn)
        return title

    def after_losses(self, turn: Turn, power: str, pieces: Collection[str], title: str) -> str:
        for key in turn.state.rows(BATTLES):
            fight = Fight(turn, key)
            if is_freed_to_enter(fight, power, pieces):
                turn.cut(title)
                return self.carry_on(turn, key, enter_after_losses(fight, power))
        return title

    def after_battle(self, turn: Turn, result: Result) -> None:
        order_retreat(turn, result, result.retreating)

    def after_withdrawal(self, turn: Turn, result: Result) -> None:
        order_retreat(turn, result, result.loser)

    def month_closes(self, turn: Turn) -> None:
        for key in turn.state.rows(RETREATS):
            turn.remove(RETREATS, key)

    def settle(self, turn: Turn) -> None:
        drop_finished_retreats(turn)
        for key, choices in turn.state.rows(STANDING).items():
            if not turn.state.get(BATTLES, choices.battle):
                turn.remove(STANDING, key)
        # The losses themselves are private, but everyone may know who is keeping the battle waiting.
        for key, battle in turn.state.rows(BATTLES).items():
            owing = {loss.power for loss in turn.state.rows(LOSSES).values() if loss.battle == key}
            for role in ROLES:
                choosing = tuple(power for power in battle.force(role).powers if power in owing)
                Fight(turn, key).update_force(role, choosing_losses=choosing)

    def before_reversal(self, turn: Turn, changes: Sequence[Change]) -> None:
        if any(change.table == BATTLES.name for change in changes):
            _check_assaults_can_resume(turn, changes)
            return
        in_battle = engaged(turn) | {siege_at(turn, battle.place) for battle in turn.state.rows(BATTLES).values()}
        for change in changes:
            if change.table in (PIECES.name, SIEGES.name) and change.key in in_battle:
                raise Impossible("A battle that depends on that entry is being fought. End it or call it off first.")

    def due(self, position: Position) -> Iterator[Due]:
        yield from retreats_due(position)
        for key, battle in position.state.rows(BATTLES).items():
            text, answers = self._next_step(Battlefield(position, key))
            if not text:
                continue
            why = Why(f"At {battle.place}, {text}.")
            powers = tuple(dict.fromkeys(each.power for each in answers if battle.role_of(each.power)))
            step = "losses" if battle.choosing_losses else f"{battle.stage}/{battle.round}"
            yield Due(f"battle/{key}", why, powers, answers, question=why.text, kind="battle", step=step, about=key)

    def _next_step(self, field: Battlefield) -> tuple[str, list[Answer]]:
        """Says what the battle waits for, with the buttons that take it on."""
        battle = field.battle
        if battle.choosing_losses:
            answers = [_named_answer(field, LoseCheapest, each, "lose the cheapest") for each in battle.choosing_losses]
            return "losses are being chosen", answers
        match battle.stage:
            case "muster":
                return "troops are to be entered", list(_muster_answers(field))
            case "fighting":
                return f"round {battle.round} is next", list(self._round_answers(field))
            case "nightfall":
                return "night has fallen", list(_nightfall_answers(field))
            case "pursuit":
                return _pursuit_step(field)
            case "ending":
                return "the fighting is over", list(_ending_answers(field))
        return "", []  # the sealed round asks for the tactics

    def _round_answers(self, field: Battlefield) -> Iterator[Answer]:
        battle = field.battle
        for role in ROLES:
            if not battle.force(role).ready:
                yield from self._commanders_answers(field, role)
        for role in ROLES:
            if battle.can_be_reinforced and not battle.force(role).tried_reinforcing:
                for ally in may_reinforce(field, role):
                    yield _named_answer(field, Reinforce, ally, "reinforce")
        yield _answer(field, FightRound, "", "Fight it now")

    def _commanders_answers(self, field: Battlefield, role: str) -> Iterator[Answer]:
        battle = field.battle
        chief = battle.force(role).chief
        yield _named_answer(field, FightRound, chief, "ready to fight", guard=0)
        if most := self.most_guard_shift(field, role, chief):
            for shift in range(1, min(int(most.total), MOST_GUARD_SHIFT) + 1):
                yield _named_answer(field, FightRound, chief, f"commit the guard (+{shift})", guard=shift)
        if battle.can_be_reinforced and not battle.force(role).tried_reinforcing:
            yield _named_answer(field, Reinforce, chief, "reinforce")
        if battle.can_be_broken_off_by(role):
            yield _named_answer(field, Decide, chief, "break off", stay=False)
