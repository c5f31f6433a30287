import pytest

from eia_campaign.engine.audiences import Viewer, view
from eia_campaign.engine.dice.rolling import Dice
from eia_campaign.engine.state import State
from eia_campaign.engine.turn import Context, Moment, Turn


class Bare(Turn):
    moment = Moment(1, "only", "1")


def test_a_rule_that_refuses_after_a_roll_is_a_fault_in_the_rule():
    turn = Bare(State(), Context(Dice({}, rolls_so_far=0, source=lambda number, count: [4] * count)))
    turn.roll("wound", 1, "A wound")

    with pytest.raises(RuntimeError, match="after a roll"):
        turn.forbid("No.", "§1")


def test_a_table_that_nobody_declared_is_shown_to_nobody():
    assert view(State({"plots": {"france": 1}}), Viewer(referee=True, sees_all=True)).document == {}
