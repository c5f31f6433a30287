"""What follows any battle, wherever it was fought: political points first, then each rule in its turn."""

import math
from typing import Annotated

from eia_campaign.engine.turn import Why
from eia_campaign.engine.words import counted, listed
from eia_campaign.rules.empires.hooks.combat import AfterBattle
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.armies import POSTS, Post
from eia_campaign.rules.empires.results import OUTCOMES, REPORTS, Army, Result
from eia_campaign.rules.empires.rule import Rule, rule
from eia_campaign.rules.empires.settings import Setting
from eia_campaign.rules.empires.tables import LEADERS
from eia_campaign.rules.empires.turn import Turn


def named(position: Position, army: Army) -> str:
    powers = listed(map(position.name, army.powers))
    return f"{position.leader(army.leader).name} ({powers})" if army.leader else powers


def conclude(turn: Turn, result: Result, title: str = "") -> str:
    """Answers the battle's headline."""
    victor, loser = result.victor, result.loser
    if victor and loser:
        title = title or f"{named(turn, victor)} beats {named(turn, loser)} at {result.place}"
    else:
        title = title or f"{listed(named(turn, army) for army in result.armies)} fight to a draw at {result.place}"
    turn.mention(REPORTS, result.key)
    turn.mention(OUTCOMES, result.key)
    for army in result.armies:
        for key in army.present:
            turn.mention(LEADERS, key)
            turn.set(POSTS, key, Post(power=turn.master_of(turn.leader(key)), place=result.place))
    for power, points in result.points.items():
        turn.shift_status(power, points, Why(f"{result.place}, as the table agreed"))
    for each in turn.rules.having(AfterBattle):
        each.after_battle(turn, result)
    return title


def award(turn: Turn, result: Result, points: int, why: Why) -> None:
    """Groups disagree on how allies share them, so each gets the full amount unless the result says otherwise."""
    for army, sign in ((result.victor, 1), (result.loser, -1)):
        for power in army.powers if army else ():
            if power not in result.points:
                turn.shift_status(power, sign * points, why)


def renown(turn: Turn, result: Result, leader: str, won: int, lost: int, why: Why) -> None:
    for army, points in ((result.victor, won), (result.loser, lost)):
        if army and army.leader == leader and (power := turn.master_of(turn.leader(leader))) not in result.points:
            turn.shift_status(power, points, why)


@rule("base.battle-points", title="Points for battles", essential=True)
class BattlePoints(Rule):
    """The victor of a battle gains political points, and the loser loses them."""

    emperor: Annotated[str, Setting("The leader whose battles count extra", names="leader", dispensable=True)]
    """Whose battles count for more, once he is at his top rank."""

    def after_battle(self, turn: Turn, result: Result) -> None:
        if result.kind != "field" or not result.loser:
            return
        figure, corps = turn.figures["pp.battle-per-corps"], result.loser.counted
        points = min(math.ceil(corps * figure.number), turn.figures["pp.battle-most"].whole)
        large = f", with {result.loser.large_corps} counted twice" if result.loser.large_corps else ""
        award(
            turn,
            result,
            points,
            figure.why(f"{counted(result.loser.corps, 'corps', 'corps')} beaten at {result.place}{large}"),
        )
        if self.emperor in turn.rulebook.ranks and turn.at_top_rank(self.emperor):
            wins, loses = turn.figures["pp.napoleon-wins"], turn.figures["pp.napoleon-loses"]
            renown(
                turn,
                result,
                self.emperor,
                wins.whole,
                loses.whole,
                wins.why(f"{turn.leader(self.emperor).name} in command"),
            )
