"""Starting a battle here: who meets where, what each power brings in secret, and reinforcements."""

from collections.abc import Iterator, Mapping
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from eia_campaign.engine.commands import FROM_LINK, RARE, Choice, Command, Pick
from eia_campaign.engine.picks import ANY_POWER, ActingPower, AnyPower
from eia_campaign.engine.refusals import Impossible, Malformed
from eia_campaign.engine.turn import Why
from eia_campaign.engine.values import Name
from eia_campaign.engine.words import listed
from eia_campaign.rules.base.combat.recorded import IN_THE_FIELD, check_leaders, check_sides
from eia_campaign.rules.base.combat.round import Combat
from eia_campaign.rules.base.combat.sieges import SIEGE, SIEGES, Sieges, siege_key
from eia_campaign.rules.base.combat.state import (
    BATTLES,
    ROLES,
    TROOPS,
    Battle,
    Contingent,
    Fight,
    Force,
    Stage,
    Terrain,
    Troops,
    engaged,
    other,
)
from eia_campaign.rules.base.combat.state import Field as Battlefield
from eia_campaign.rules.base.combat.tactics import Tactics
from eia_campaign.rules.base.forces.sheets import PIECE, Factors, LinkedPower
from eia_campaign.rules.empires.notation.force_lines import MOST_CORPS, forces_given
from eia_campaign.rules.empires.notation.ratings import Ratings
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.armies import (
    ON_LAND,
    PIECES,
    POSTS,
    Piece,
    fighters,
    pieces_at,
    same_area,
    sheet_of,
)
from eia_campaign.rules.empires.results import REPORTS
from eia_campaign.rules.empires.turn import Turn

Few = Annotated[int, Field(ge=0, le=MOST_CORPS)]


def _battles(position: Position) -> Iterator[Choice]:
    return (Choice(key, f"The battle at {row.place}") for key, row in position.state.rows(BATTLES).items())


BattleKey = Annotated[str, Pick("battle in progress", _battles), FROM_LINK]


def begin(turn: Turn, battle: Battle) -> None:
    if any(siege_key(row.place) == siege_key(battle.place) for row in turn.state.rows(BATTLES).values()):
        raise Impossible(f"There is already a battle at {battle.place}.")
    turn.set(BATTLES, str(turn.seq), battle)
    turn.mention(REPORTS, str(turn.seq))


class BeginBattle(Command):
    """Fight a battle here. Each power then enters its troops in secret, and the commanders seal their tactics."""

    label = "Fight a battle"
    kind = "battles"
    for_players = True

    type: Literal["battle.begin"] = "battle.begin"
    place: Name
    attacker: ActingPower
    defender: AnyPower
    terrain: Terrain = "clear"
    river: bool = Field(False, title="The attacker crosses a river")
    trivial: Annotated[bool, RARE] = Field(False, title="It is a trivial combat")
    attackers_allies: Annotated[list[str], ANY_POWER, RARE] = Field([], title="With the attacker")
    defenders_allies: Annotated[list[str], ANY_POWER, RARE] = Field([], title="With the defender")

    def run(self, turn: Turn) -> str:
        sides = (self.attacker, *self.attackers_allies), (self.defender, *self.defenders_allies)
        if not turn.sender.is_game_master and not turn.at_war(self.attacker, self.defender):
            turn.forbid(
                f"{turn.name(self.attacker)} is not at war with {turn.name(self.defender)}.", turn.rule(Combat).source
            )
        check_sides(turn, *sides)
        kind: Literal["field", "trivial"] = "trivial" if self.trivial else "field"
        attacker, defender = (Force(powers=side) for side in sides)
        begin(
            turn,
            Battle(
                place=self.place,
                kind=kind,
                terrain=self.terrain,
                river=self.river,
                attacker=attacker,
                defender=defender,
            ),
        )
        return f"{listed(map(turn.name, sides[0]))} against {listed(map(turn.name, sides[1]))} at {self.place}"


class BeginAssault(Command):
    """Storm a besieged city, round by round. Both powers then enter their troops in secret."""

    label = "Assault"
    kind = "battles"
    for_players = True

    type: Literal["siege.assault"] = "siege.assault"
    siege: Annotated[str, SIEGE, FROM_LINK]

    def run(self, turn: Turn) -> str:
        siege, sieges = turn.state[SIEGES, self.siege], turn.rule(Sieges)
        if siege.spires is None or siege.fleches is None:
            raise Impossible(f"Enter the spires and fleches of {siege.place} from the map first.", rule=sieges.source)
        for why in sieges.plan(turn, siege.fortress).lines:
            turn.note(why)
        attacker, defender = Force(powers=(siege.besieger,)), Force(powers=(siege.defender,))
        begin(turn, Battle(place=siege.place, kind="assault", attacker=attacker, defender=defender))
        return f"{turn.name(siege.besieger)} assaults {siege.place}"


class BattleCommand(Command):
    kind = "battles"
    for_players = True
    stages: ClassVar[tuple[Stage, ...]]

    battle: BattleKey

    def fight(self, turn: Turn, power: str | None) -> tuple[Fight, str]:
        """The battle, and the side that the power is on."""
        fight = Fight(turn, self.battle)
        role = fight.battle.role_of(power) if power else ""
        if role is None:
            raise Impossible(f"{turn.name(power or '')} has no part in this battle.", field="power")
        if fight.battle.stage not in self.stages:
            raise Impossible("The battle is not at that point. See what is due.")
        turn.mention(REPORTS, self.battle)
        return fight, role


class Arrival(BattleCommand):
    secret_topic = "forces"

    power: LinkedPower
    leaders: Annotated[list[str], IN_THE_FIELD] = []
    pieces: Annotated[list[str], PIECE] = Field([], title="From the sheet")
    corps: Few = Field(0, title="Number of corps")
    factors: Factors = Field({}, title="Factors")
    large_corps: Annotated[Few, RARE] = Field(0, title="Corps of 20 factors or more")
    cavalry_corps: Annotated[Few, RARE] = Field(0, title="Cavalry corps")
    landed: Annotated[bool, RARE] = Field(False, title="They came ashore this month")

    def reads_secrets(self) -> bool:
        return bool(self.pieces)

    def typed(self, turn: Turn) -> tuple[dict[str, int], int]:
        """The factors, and the number of corps, which a line may give too."""
        factors = forces_given(turn.rulebook, self.factors, "factors")
        corps = factors.pop("corps", self.corps)
        if self.corps not in (0, corps) or corps > MOST_CORPS:
            raise Malformed(f"Give one number of corps, of at most {MOST_CORPS}.", field="corps")
        return {unit: count for unit, count in factors.items() if count}, corps

    def check(self, fight: Fight) -> dict[str, Piece]:
        """Answers what arrives. It writes nothing."""
        turn, (typed, corps) = fight.turn, self.typed(fight.turn)
        check_leaders(turn, tuple(self.leaders), (self.power,))
        own = {key: piece for key, piece in sheet_of(turn.state, self.power).items() if piece.kind in ON_LAND}
        if not set(self.pieces) <= own.keys() or engaged(turn) & {*self.pieces, *self.leaders}:
            raise Impossible("Only its own troops and leaders that are not fighting already can come.")
        if not (self.pieces or typed):
            raise Malformed("Say which troops there are.")
        if (self.pieces and typed) or not typed.keys() <= set(fighters(turn.rulebook)):
            raise Malformed("Tick the pieces or type the land factors, and not both.")
        if max(self.large_corps, self.cavalry_corps) > corps:
            raise Malformed("That is more than all of its corps.", field="corps")
        if typed:
            name, place = f"{turn.name(self.power)}'s force", fight.battle.place
            force = Piece(power=self.power, kind="corps", place=place, factors=typed, counter=name, typed=True)
            return {f"{turn.seq}": force}
        return {key: own[key] for key in self.pieces}

    def corps_in(self, pieces: Mapping[str, Piece]) -> list[Piece]:
        return [piece for piece in pieces.values() if piece.kind == "corps" and not piece.typed]

    def join(self, fight: Fight, role: str, pieces: Mapping[str, Piece]) -> None:
        turn, corps = fight.turn, self.corps_in(pieces)
        for key, piece in pieces.items():
            turn.set(PIECES, key, piece.model_copy(update={"place": fight.battle.place}))
        troops = Troops(
            power=self.power,
            pieces=tuple(pieces),
            large_corps=self.large_corps
            + sum(each.size >= turn.figures["pp.battle-large-corps"].whole for each in corps),
            cavalry_corps=self.cavalry_corps + sum(each.factors.keys() == {"cavalry"} for each in corps),
        )
        turn.set(TROOPS, f"{fight.key}/{turn.seq}", troops)
        landed = self.landed or any(piece.landed == turn.month for piece in pieces.values())
        contingent = Contingent(
            power=self.power, corps=len(corps) or self.typed(turn)[1], leaders=tuple(self.leaders), landed=landed
        )
        fight.update_force(role, contingents=(*fight.battle.force(role).contingents, contingent))
        led = f" under {listed(turn.leader(key).name for key in self.leaders)}" if self.leaders else ""
        troops_there = f"{contingent.corps} corps" if contingent.corps else "a garrison"
        fight.say(role, Why(f"{turn.name(self.power)} has {troops_there} there{led}."))


def all_there(position: Position, battle: Battle, power: str) -> dict[str, list[str]]:
    """The power's pieces and leaders at the battle. A besieged garrison stays out of a battle in the field."""
    posts = position.state.rows(POSTS)
    leaders = [key for key, post in posts.items() if post.power == power and same_area(post.place, battle.place)]
    shut_in = battle.kind != "assault" and any(
        siege.defender == power and same_area(siege.place, battle.place)
        for siege in position.state.rows(SIEGES).values()
    )
    kinds = [kind for kind in ON_LAND if not (shut_in and kind == "garrison")]
    return {"pieces": list(pieces_at(position.state, power, battle.place, kinds)), "leaders": leaders}


class Muster(Arrival):
    """Say what you have in the battle. Until it is joined, the enemy learns only its leaders and corps."""

    label = "Enter my troops"
    stages = ("muster",)
    direct = True

    type: Literal["battle.muster"] = "battle.muster"
    all_there: bool = Field(False, description="Bring all the pieces and leaders that my sheet has there.")

    def reads_secrets(self) -> bool:
        return self.all_there or super().reads_secrets()

    def run(self, turn: Turn) -> str:
        if self.all_there:
            there = all_there(turn, turn.state[BATTLES, self.battle], self.power)
            return self.model_copy(update={**there, "all_there": False}).run(turn)
        fight, role = self.fight(turn, self.power)
        if self.power not in awaited(fight.battle):
            raise Impossible(f"{turn.name(self.power)} has entered its troops already.")
        pieces, (_, corps) = self.check(fight), self.typed(turn)
        if (fight.battle.kind, role) == ("assault", "attacker"):
            sieges = turn.rule(Sieges)
            most = sieges.plan(turn, turn.state[SIEGES, siege_key(fight.battle.place)].fortress).most_corps
            if most is not None and (len(self.corps_in(pieces)) or corps) > most:
                turn.forbid(f"At most {most} corps can assault it, one for each spire.", f"{sieges.source}.4")
        if (fight.battle.kind, role) == ("assault", "defender"):
            key = siege_key(fight.battle.place)
            inside = {"leader_inside": bool(self.leaders), "besieged_corps": bool(self.corps_in(pieces) or corps)}
            turn.set(
                SIEGES, key, turn.state[SIEGES, key].model_copy(update={name: True for name in inside if inside[name]})
            )
        self.join(fight, role, pieces)
        if not awaited(fight.battle):
            turn.rule(Tactics).start_day(fight)
        return f"{turn.name(self.power)} enters its troops at {fight.battle.place}"


def awaited(battle: Battle) -> list[str]:
    there = {each.power for role in ROLES for each in battle.force(role).contingents}
    return [power for role in ROLES for power in battle.force(role).powers if power not in there]


def may_reinforce(field: Battlefield, role: str) -> list[str]:
    """Its allies that are not there yet, and are at war with the other side."""
    battle, position = field.battle, field.position
    allies = position.allies(battle.force(role).chief)
    return [
        each for each in allies if not battle.role_of(each) and position.at_war(each, battle.force(other(role)).chief)
    ]


class Reinforce(Arrival):
    """Before the second or third round, a force nearby may march to the guns if it rolls its strategic rating."""

    label = "Reinforce"
    stages = ("fighting",)

    type: Literal["battle.reinforce"] = "battle.reinforce"

    def run(self, turn: Turn) -> str:
        fight, _ = self.fight(turn, None)
        role = fight.battle.role_of(self.power) or next(
            (each for each in ROLES if self.power in may_reinforce(fight, each)), None
        )
        if not role:
            raise Impossible(f"{turn.name(self.power)} is not an ally at war with the other side.", field="power")
        combat, force = turn.rule(Combat), fight.battle.force(role)
        if fight.battle.round == 1 or fight.battle.kind == "assault":
            raise Impossible(
                "Only a battle in the field is reinforced, before its second or third round.", rule=combat.source
            )
        if force.choosing_losses:
            raise Impossible("The side must take its losses first.")
        if force.tried_reinforcing:
            turn.forbid("This side has tried already before this round.", combat.source)
        pieces = self.check(fight)
        ratings = sorted(
            (Ratings.read(turn.leader(key).ratings) for key in self.leaders), key=lambda each: each.seniority
        )
        needed = ratings[0].strategic if ratings else turn.figures[f"leaderless.{self.power}.strategic"].whole
        arrives = (
            turn.roll("reinforce", 1, f"{turn.name(self.power)}'s reinforcements", power=self.power).total <= needed
        )
        fight.say(role, combat.why(f"They need {needed} or less."))
        fight.update_force(role, tried_reinforcing=True)
        if arrives:
            fight.update_force(role, powers=tuple(dict.fromkeys((*force.powers, self.power))))
            self.join(fight, role, pieces)
            combat.reckon_morale(fight, role)
        return f"{turn.name(self.power)}'s reinforcements {'reach' if arrives else 'do not reach'} {fight.battle.place}"
