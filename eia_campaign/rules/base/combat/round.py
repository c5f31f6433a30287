"""One round of land combat: withdrawal, the flank, the tables, the dice, and who breaks."""

from collections import Counter
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Annotated

from eia_campaign.engine.turn import Why
from eia_campaign.engine.values import Amount, Record
from eia_campaign.engine.words import counted, listed, signed
from eia_campaign.rules.base.combat.charts import Chart, commander_modifiers, fire
from eia_campaign.rules.base.combat.sieges import SIEGES, Sieges, siege_key
from eia_campaign.rules.base.combat.state import ROLES, Fight, other
from eia_campaign.rules.base.forces.losses import Loss, inflict, shares
from eia_campaign.rules.base.leaders.command_capacity import CommandCapacity
from eia_campaign.rules.empires.hooks.combat import CavalryWithdraws
from eia_campaign.rules.empires.records.armies import MOUNTED
from eia_campaign.rules.empires.rule import Rule, rule
from eia_campaign.rules.empires.settings import Setting
from eia_campaign.rules.empires.units import spelled

ROUNDS_A_DAY = 3
OUTFLANK, WITHDRAW = "outflank", "withdraw"
ASSAULTS = ("assault", "escalated_assault")


class Speciality(Record):
    """What one power's commanders do well."""

    power: Annotated[str, Setting("Power", names="power", dispensable=True)]
    tactics: Annotated[tuple[str, ...], Setting("With the tactics", names="tactic")]
    against: Annotated[tuple[str, ...], Setting("Against", names="tactic")]
    morale: Annotated[Amount, Setting("Morale level")] = Decimal(0)
    die: int = 0


class Ground(Record):
    attacker: Annotated[int, Setting("Attacker's casualty level")] = 0
    defender: Annotated[int, Setting("Defender's casualty level")] = 0
    """Shifts to their casualty levels."""
    morale: Annotated[int, Setting("Morale level")] = 0
    flank: Annotated[int, Setting("Flank's arrival")] = 0
    bombardment: Annotated[bool, Setting("Guns can bombard")] = True


@dataclass
class Volley:
    casualties: int = 0
    morale: Decimal = Decimal(0)
    guard: int = 0


def splits_flank(fight: Fight, role: str) -> bool:
    own, theirs = (fight.battle.force(each).tactic for each in (role, other(role)))
    return own == OUTFLANK and theirs not in (OUTFLANK, "cordon")


def share_out(fight: Fight, role: str, count: int, cause: str, rule: str, **terms: dict[str, int]) -> None:
    """Each of a side's powers gets its share, and as much of what must be lost as it can bear."""
    pieces = fight.pieces(role)
    sizes: Counter[str] = Counter()
    for piece in pieces.values():
        sizes[piece.power] += piece.size
    must = Counter(terms.get("must", {}))
    for power, share in sorted(shares(count, sizes).items(), key=lambda each: -each[1]):
        own = {key: piece for key, piece in pieces.items() if piece.power == power}
        owed: Counter[str] = Counter()
        for unit in must:
            owed[unit] = min(
                must[unit], sum(piece.factors.get(unit, 0) for piece in own.values()), share - owed.total()
            )
        must -= owed
        loss = Loss(power=power, pieces=tuple(own), count=share, cause=cause, rule=rule, battle=fight.key)
        inflict(fight.turn, loss.model_copy(update={**terms, "must": dict(+owed)}))


@rule("base.superiority", title="Cavalry superiority")
class CavalrySuperiority(Rule):
    """Far more cavalry gives a bonus to the die."""

    multiple: Annotated[int, Setting("How many times the enemy's cavalry it takes", least=1)]


@rule("base.artillery", title="Artillery")
class Bombardment(Rule):
    """Guns bombard before the round."""

    table: Annotated[str, Setting("Combat table", names="table")]


@rule("base.combat", title="Land combat", essential=True, needs=("base.command", "base.sieges"))
class Combat(Rule):
    """Terrain, flanking, withdrawal and national specialities shape each round."""

    terrain: Annotated[dict[str, Ground], Setting("Terrain", key="terrain")]
    specialities: Annotated[tuple[Speciality, ...], Setting("National specialities")]
    late_flank: Annotated[int, Setting("Bonus to a flank's arrival in the last round")]
    flank_against_defend: Annotated[int, Setting("Bonus to a flank's arrival against Defend")]
    withdraw_against: Annotated[dict[str, int], Setting("Bonus to a withdrawal", key="tactic")]
    most_die: Annotated[int, Setting("Largest bonus to the die")]

    def withdraws(self, fight: Fight) -> bool:
        battle = fight.battle
        if battle.defender.tactic != WITHDRAW or battle.round > 1:
            return False
        if battle.attacker.tactic == "probe":
            return True
        rating, cite = fight.ratings("defender").strategic, self.source
        if set(fight.factors("defender")) <= set(MOUNTED):
            rating, cite = next(
                (
                    (each.cavalry_withdraws, each.source)
                    for each in fight.turn.rules.having(CavalryWithdraws)
                    if each.cavalry_withdraws
                ),
                (rating, cite),
            )
        needed = rating + self.withdraw_against.get(battle.attacker.tactic or "", 0)
        fight.turn.unveil()  # what the roll needs would tell of a force of cavalry alone
        roll = fight.turn.roll("withdraw", 1, f"{fight.name('defender')}'s withdrawal", power=battle.defender.chief)
        away = roll.total <= needed
        fight.turn.note(
            Why(f"The withdrawal needs {needed} or less.", cite), topic="forces", powers=battle.defender.powers
        )
        fight.say("defender", self.why(f"The withdrawal {'succeeds' if away else 'fails'}."))
        return away

    def bring_up_flank(self, fight: Fight, role: str) -> None:
        battle = fight.battle
        if battle.round == 1 or not splits_flank(fight, role) or battle.force(role).flank_arrived:
            return
        needed = fight.ratings(role).strategic + self.terrain[battle.terrain].flank
        needed += self.late_flank * (battle.round == ROUNDS_A_DAY)
        needed += self.flank_against_defend * (battle.force(other(role)).tactic == "defend")
        roll = fight.turn.roll(
            f"{role}_flank", 1, f"{fight.name(role)}'s flanking force", power=battle.force(role).chief
        )
        arrived = roll.total <= needed
        fight.say(
            role, self.why(f"The flanking force needs {needed} or less, and {'arrives' if arrived else 'is late'}.")
        )
        fight.update_force(role, flank_arrived=arrived)

    def reveal(self, fight: Fight) -> None:
        """As a day's fighting starts, each side shows its strength and its morale is fixed."""
        for role in ROLES:
            if fight.battle.force(role).morale is None:
                fight.turn.unveil()
                self.reckon_morale(fight, role)

    def reckon_morale(self, fight: Fight, role: str) -> None:
        morale, why = fight.morale(role)
        fight.say(role, replace(why, text=f"{fight.name(role)} has {spelled(fight.factors(role))}. {why.text}"))
        tired = fight.turn.figures["combat.later-day"]
        for change, cause in [
            *((each.morale, self.why("for its national tactic")) for each in self._specialities(fight, role)),
            (tired.number * (fight.battle.day - 1), tired.why("for the days of fighting")),
        ]:
            if change:
                morale += change
                fight.say(role, replace(cause, text=f"{signed(change)} morale {cause.text}."))
        fight.update_force(role, morale=morale)

    def exchange_fire(self, fight: Fight) -> list[str]:
        """Both sides fire at once. Answers those that break."""
        charts, dice = self._charts(fight), self._die_modifiers(fight)
        suffered = {role: Volley(self._bombardment(fight, other(role))) for role in ROLES}
        firing = {role: max(self._fighting(fight, role) - suffered[role].casualties, 0) for role in ROLES}
        for role in ROLES:
            force, turn = fight.battle.force(role), fight.turn
            die = turn.roll(role, 1, f"{fight.name(role)}'s fire", power=force.chief).total
            shot = fire(turn, charts[role].shifted(morale=force.guard), die + dice[role], firing[role])
            aim = f" at {signed(dice[role])} on the die" if dice[role] else ""
            fight.say(role, replace(shot.why, text=f"{fight.name(role)} fires{aim}. {shot.why.text}"))
            suffered[other(role)].casualties += shot.casualties
            suffered[other(role)].morale = shot.morale_loss
            if force.guard:
                cost = turn.figures[f"combat.guard.{force.guard}"]
                roll = turn.roll(f"{role}_guard", 1, f"The losses of {fight.name(role)}'s guard", power=force.chief)
                lost = cost.row[roll.total - 1]
                suffered[role].guard = min(lost, fight.factors(role)["guard"])
                fight.say(
                    role, cost.why(f"The guard goes in for a shift of {force.guard}, and loses {suffered[role].guard}.")
                )
        broken = [role for role in ROLES if self._gives_way(fight, role, suffered[role])]
        broken += [role for role in ROLES if fight.battle.force(role).guard and not broken]
        for role in ROLES:
            self._suffer(fight, role, suffered[role], role in broken)
        return broken

    def _specialities(self, fight: Fight, role: str) -> list[Speciality]:
        own, theirs = fight.battle.force(role), fight.battle.force(other(role))
        return [
            each
            for each in self.specialities
            if each.power == own.chief and own.tactic in each.tactics and theirs.tactic in each.against
        ]

    def _charts(self, fight: Fight) -> dict[str, Chart]:
        battle, turn = fight.battle, fight.turn
        if battle.kind == "assault":
            plan = turn.rule(Sieges).plan(turn, turn.state[SIEGES, siege_key(battle.place)].fortress)
            return {"attacker": plan.attacker, "defender": plan.defender}
        if battle.kind == "trivial":
            figure = turn.figures["combat.trivial"]
            names = [figure.value, figure.value]
        else:
            river = "_river" if battle.river and battle.defender.tactic == "cordon" else ""
            flank = ".flank" if battle.attacker.flank_arrived or battle.defender.flank_arrived else ""
            figure = turn.figures[f"tactics.{battle.attacker.tactic}.{battle.defender.tactic}{river}{flank}"]
            names = [side.split()[battle.round - 1] for side in figure.value.split("/")]
        ground = self.terrain[battle.terrain]
        charts = {
            role: Chart.named(name).shifted(getattr(ground, role), ground.morale)
            for role, name in zip(ROLES, names, strict=True)
        }
        shifted = f", and in this terrain {listed(map(str, charts.values()))}" * (battle.terrain != "clear")
        turn.note(figure.why(f"The tables are {listed(names)}{shifted}."))
        return charts

    def _die_modifiers(self, fight: Fight) -> dict[str, int]:
        battle, turn = fight.battle, fight.turn
        if battle.kind == "assault":
            return {
                "attacker": turn.rule(Sieges).plan(turn, turn.state[SIEGES, siege_key(battle.place)].fortress).die,
                "defender": 0,
            }
        dice = dict.fromkeys(ROLES, 0)
        if not (battle.attacker.tactic in ASSAULTS and battle.defender.tactic == "defend"):
            ratings = [self._tactical(fight, role) for role in ROLES]
            dice["attacker"], dice["defender"], estimate = commander_modifiers(turn, *ratings)
            told = f"Tactical ratings of {ratings[0]} and {ratings[1]} give {listed(map(signed, dice.values()))}."
            turn.note(Why(told, self.source, estimate))
        superiority = turn.find(CavalrySuperiority)
        horse = {role: sum(fight.factors(role)[unit] for unit in MOUNTED) for role in ROLES}
        for role in ROLES:
            bonuses = {"its national tactic": sum(each.die for each in self._specialities(fight, role))}
            bonuses["cavalry superiority"] = int(
                bool(superiority and horse[role] >= max(superiority.multiple * horse[other(role)], 1))
            )
            for cause, bonus in bonuses.items():
                if bonus:
                    fight.say(
                        role,
                        self.why(f"{fight.name(role)} adds {bonus} for {cause}, up to {signed(self.most_die)} in all."),
                    )
            dice[role] = min(dice[role] + sum(bonuses.values()), self.most_die)
        return dice

    def _tactical(self, fight: Fight, role: str) -> int:
        ratings, cavalry = fight.ratings(role), sum(troops.cavalry_corps for troops in fight.troops(role).values())
        corps, subordinates = fight.battle.force(role).corps, len(fight.leaders(role)[1:])
        rating, lines = fight.turn.rule(CommandCapacity).tactical(fight.turn, ratings, corps, cavalry, subordinates)
        if rating != ratings.tactical:
            fight.say(role, replace(lines[-1], text=f"{fight.name(role)}: {lines[-1].text}"))
        return rating

    def _exposed(self, fight: Fight, role: str) -> int:
        """Without a flanking force that is still on its way."""
        away = splits_flank(fight, role) and not fight.battle.force(role).flank_arrived
        return max(fight.factors(role).total() - fight.flank(role) * away, 0)

    def _fighting(self, fight: Fight, role: str) -> int:
        exposed = self._exposed(fight, role)
        return exposed + min(fight.flank(role), exposed) * fight.battle.force(role).flank_arrived

    def _bombardment(self, fight: Fight, role: str) -> int:
        guns, option = fight.factors(role)["artillery"], fight.turn.find(Bombardment)
        if not (option and guns and self.terrain[fight.battle.terrain].bombardment):
            return 0
        die = fight.turn.roll(
            f"{role}_artillery", 1, f"{fight.name(role)}'s artillery", power=fight.battle.force(role).chief
        ).total
        shot = fire(fight.turn, Chart.named(option.table), die, guns)
        fight.say(role, self.why(f"{fight.name(role)}'s artillery fires first, and kills {shot.casualties}."))
        return shot.casualties

    def _gives_way(self, fight: Fight, role: str, volley: Volley) -> bool:
        force = fight.battle.force(role)
        wiped_out = volley.casualties + volley.guard >= self._exposed(fight, role)
        return wiped_out or force.morale_lost + volley.morale >= (force.morale or 0)

    def _suffer(self, fight: Fight, role: str, volley: Volley, broken: bool) -> None:
        force = fight.battle.force(role)
        must = {"guard": volley.guard, "cavalry": int(broken and bool(fight.factors(role)["cavalry"]))}
        count = min(max(volley.casualties, must["cavalry"]) + volley.guard, self._exposed(fight, role))
        lost = force.morale_lost + volley.morale
        fight.update_force(role, morale_lost=lost, guard=0, ready=False, tried_reinforcing=False)
        morale = f"{lost:.1f} of {force.morale:.1f} morale"
        told = f"{fight.name(role)} loses {counted(count, 'factor')}, and has lost {morale}."
        fight.say(role, self.why(f"{told} The army breaks." if broken else told))
        share_out(fight, role, count, f"round {fight.battle.round} at {fight.battle.place}", self.source, must=must)
