"""What follows any battle, wherever it was fought: political points first, then each rule in its turn."""

import math
from typing import Annotated

from eia_campaign.engine.turn import Why
from eia_campaign.engine.words import counted, listed
from eia_campaign.rules.base.minors.kingdoms import name_in_full
from eia_campaign.rules.empires.hooks.combat import AfterBattle
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.armies import POSTS, Post
from eia_campaign.rules.empires.results import OUTCOMES, REPORTS, Army, BattleEnded, Result
from eia_campaign.rules.empires.rule import Rule, rule
from eia_campaign.rules.empires.settings import Setting
from eia_campaign.rules.empires.tables import LEADERS
from eia_campaign.rules.empires.turn import Turn

UNNAMED = "an unnamed field"


def named(position: Position, army: Army) -> str:
    """Names an army by its commander and its countries."""
    powers = listed(name_in_full(position, country) for country in army.countries)
    return f"{position.leader(army.leader).name} ({powers})" if army.leader else powers


def _headline(position: Position, result: Result) -> str:
    if result.victor and result.loser:
        return f"{named(position, result.victor)} beats {named(position, result.loser)} at {result.place}"
    armies = listed(named(position, army) for army in result.armies)
    return f"{armies} fight to a draw at {result.place}"


def conclude(turn: Turn, result: Result, title: str = "") -> str:
    """Files a battle's result and lets each rule draw its consequences. Answers the headline."""
    title = title or _headline(turn, result)
    turn.mention(REPORTS, result.key)
    powers = tuple(power for army in result.armies for power in army.powers)
    turn.mention(OUTCOMES, result.key, Why(fact=BattleEnded(place=result.place)), powers)
    for army in result.armies:
        for key in army.present:
            turn.mention(LEADERS, key)
            if result.place != UNNAMED or not turn.state.get(POSTS, key):
                turn.set(POSTS, key, Post(power=turn.master_of(turn.leader(key)), place=result.place))
    for power, points in result.points.items():
        turn.shift_status(power, points, Why(f"{result.place}, as the table agreed"))
    for each in turn.rules.having(AfterBattle):
        each.after_battle(turn, result)
    return title


def award(turn: Turn, result: Result, points: int, why: Why) -> None:
    """Gives the points to each victor, and takes them from each loser.

    Groups disagree on how allies share them, so each gets the full amount unless the result says otherwise.
    """
    for army, shift in ((result.victor, points), (result.loser, -points)):
        if not army:
            continue
        for power in army.powers:
            if power not in result.points:
                turn.shift_status(power, shift, why)


def renown(turn: Turn, result: Result, leader: str, won: int, lost: int, why: Why) -> None:
    """Moves a famous leader's power by extra points, if he commanded the victor or the loser."""
    for army, points in ((result.victor, won), (result.loser, lost)):
        if army and army.leader == leader:
            power = turn.master_of(turn.leader(leader))
            if power not in result.points:
                turn.shift_status(power, points, why)


@rule("base.battle-points", title="Points for battles", essential=True)
class BattlePoints(Rule):
    """The victor of a battle gains political points, and the loser loses them."""

    emperor: Annotated[str, Setting("The leader whose battles count extra", names="leader", dispensable=True)]
    """His battles count for more once he is at his top rank."""

    def after_battle(self, turn: Turn, result: Result) -> None:
        loser = result.loser
        if result.kind != "field" or not loser:
            return
        per_corps = turn.figures["pp.battle-per-corps"]
        points = min(math.ceil(loser.counted * per_corps.number), turn.figures["pp.battle-most"].whole)
        cause = f"{counted(loser.corps, 'corps', 'corps')} beaten at {result.place}"
        if loser.large_corps:
            cause += f", with {loser.large_corps} counted twice"
        award(turn, result, points, per_corps.why(cause))
        if self.emperor in turn.rulebook.ranks and turn.at_top_rank(self.emperor):
            wins = turn.figures["pp.napoleon-wins"]
            loses = turn.figures["pp.napoleon-loses"]
            why = wins.why(f"{turn.leader(self.emperor).name} in command")
            renown(turn, result, self.emperor, wins.whole, loses.whole, why)
