"""Leaders removed by a peace term or by disgrace, and the price of bringing one back."""

from typing import Annotated, Literal

from eia_campaign.engine.commands import Command
from eia_campaign.engine.refusals import Impossible
from eia_campaign.engine.turn import Why
from eia_campaign.rules.empires.hooks.leaders import BeforeReturn, FreesReturn
from eia_campaign.rules.empires.notation.ratings import ADMIRAL
from eia_campaign.rules.empires.picks import leader_who_is
from eia_campaign.rules.empires.rule import Rule, rule
from eia_campaign.rules.empires.turn import Turn


def reinstate(turn: Turn, key: str, why: Why) -> None:
    """Ends a removal. A wound that has not healed meanwhile still keeps him out."""
    leader = turn.leader(key)
    if leader.back and leader.back > turn.month:
        turn.update_leader(key, why, state="wounded", cause=None)
    else:
        turn.update_leader(key, why, state=leader.fit_state, cause=None, back=None)


class RemoveLeader(Command):
    """Take a leader out of play until his power pays to bring him back."""

    label = "Remove a leader"
    kind = "leaders"

    type: Literal["leader.remove"] = "leader.remove"
    leader: Annotated[str, leader_who_is("in_play", "wounded", "transferred")]
    cause: Literal["peace", "disgrace"]

    def run(self, turn: Turn) -> str:
        turn.rule(Removal).remove(turn, self.leader, self.cause)
        return f"{turn.leader(self.leader).name} is removed"


class ReturnLeader(Command):
    """Bring a removed leader back. It costs his strategic and tactical ratings in political points."""

    label = "Bring a leader back"
    kind = "leaders"
    for_players = True

    type: Literal["leader.return"] = "leader.return"
    leader: Annotated[str, leader_who_is("removed")]

    def run(self, turn: Turn) -> str:
        removal = turn.rule(Removal)
        leader = turn.leader(self.leader)
        if leader.state != "removed":
            message = f"{leader.name} has not been removed ({leader.condition})."
            raise Impossible(message, rule=removal.source, field="leader")
        for each in turn.rules.having(BeforeReturn):
            each.before_return(turn, self.leader)
        price, why = removal.price(turn, self.leader)
        if master := turn.master_of(leader):
            turn.shift_status(master, -price, why)
        reinstate(turn, self.leader, removal.why(f"{leader.name} is back."))
        return f"{leader.name} is brought back"


@rule("base.removal", title="Removed leaders", essential=True)
class Removal(Rule):
    """A leader who is removed by a peace or by disgrace can return."""

    commands = (RemoveLeader, ReturnLeader)

    def remove(self, turn: Turn, key: str, cause: Literal["peace", "disgrace"]) -> None:
        leader = turn.leader(key)
        if leader.state in ("waiting", "removed", "eliminated"):
            raise Impossible(f"{leader.name} is not in play ({leader.condition}).", rule=self.source, field="leader")
        how = "by peace term C.6" if cause == "peace" else "in disgrace"
        turn.update_leader(key, self.why(f"{leader.name} is removed {how}."), state="removed", cause=cause)

    def price(self, turn: Turn, key: str) -> tuple[int, Why]:
        """Answers the political points that a leader's return costs, and why."""
        leader = turn.leader(key)
        for each in turn.rules.having(FreesReturn):
            if each.frees_return(turn, key):
                turn.note(each.why(f"With no other leader in play, {leader.name} returns free."))
                return 0, Why()
        cause = f"the return of {leader.name}"
        if leader.ratings == ADMIRAL:
            figure = turn.figures["leaders.admiral-return"]
            return abs(figure.whole), figure.why(cause)
        strategic, tactical = map(int, leader.ratings.split(".")[:2])
        return strategic + tactical, self.why(f"{cause} (strategic {strategic} + tactical {tactical})")
