import pytest

from eia_campaign.engine.refusals import FigureNeeded, Forbidden, Impossible, Malformed


@pytest.mark.parametrize(("die", "last_out", "back"), [(1, "1796-08", "1796-09"), (5, "1796-12", "1797-01")])
def test_a_wound_lasts_as_many_complete_months_as_the_die(game, die, last_out, back):
    game.do("leader.casualty", leader="jourdan", dice={"wound": [die]})

    game.to(last_out)
    assert game.leader("jourdan") == "wounded"
    game.to(back)
    assert game.leader("jourdan") == "in_play"


@pytest.mark.parametrize(
    "command", [{"type": "leader.casualty", "dice": {"wound": [1]}}, {"type": "leader.remove", "cause": "peace"}]
)
def test_a_leader_who_is_out_is_still_eliminated_on_his_date(start, command):
    game = start("1797-06")
    game.do(**command, leader="wurmser")

    for month in ("1797-08", "1797-12"):
        game.to(month)
        assert game.leader("wurmser") == "eliminated"
    assert not any("Wurmser is fit" in line for line in game.lines())


def test_the_dead_never_arrive(game):
    game.do("leader.set", leader="sztaray", state="eliminated", reason="He drowned")
    game.to("1796-09")

    assert game.leader("sztaray") == "eliminated"


@pytest.mark.parametrize(
    "command", [{"type": "leader.casualty"}, {"type": "leader.remove", "cause": "peace"}, {"type": "leader.return"}]
)
def test_nothing_befalls_a_leader_who_has_not_arrived(game, command):
    with pytest.raises(Impossible, match="yet to arrive"):
        game.do(**command, leader="wellington", override="Even so")
    assert game.campaign.rolls_made == 0


def test_a_wounded_leader_is_not_hit_again_without_an_override(game):
    game.do("leader.casualty", leader="jourdan", dice={"wound": [1]})

    with pytest.raises(Forbidden, match="wounded until September 1796"):
        game.do("leader.casualty", leader="jourdan")


@pytest.mark.parametrize("cause", ["peace", "disgrace"])
def test_coming_back_costs_strategic_plus_tactical(seated, cause):
    seated.do("leader.remove", leader="wurmser", cause=cause)
    assert (seated.leader("wurmser"), seated.status("austria")) == ("removed", 22)

    seated.do("leader.return", by="otto", leader="wurmser")
    assert (seated.leader("wurmser"), seated.status("austria")) == ("in_play", 22 - 1 - 3)


@pytest.mark.parametrize(("month", "state"), [("1796-09", "wounded"), ("1796-10", "in_play")])
def test_a_wound_heals_during_a_removal_and_no_faster(game, month, state):
    game.do("leader.casualty", leader="jourdan", dice={"wound": [2]})
    game.do("leader.remove", leader="jourdan", cause="disgrace")
    game.to(month)
    assert game.leader("jourdan") == "removed"

    game.do("leader.return", leader="jourdan")
    assert game.leader("jourdan") == state


def test_an_admirals_price_is_asked_for_and_never_taken_as_nothing(start):
    game = start("1798-01")
    game.do("leader.remove", leader="nelson", cause="peace")
    with pytest.raises(FigureNeeded) as needed:
        game.do("leader.return", leader="nelson")

    game.do("figure.enter", figure=needed.value.figure, value=7)
    game.do("leader.return", leader="nelson")
    assert game.status("britain") == 29 - 7


def test_the_game_master_can_set_a_leader_to_anything_that_makes_sense(game):
    game.do("leader.set", leader="charles", rank=3, back="1796-10", reason="As in our old game")
    assert (game.leader("charles"), game.state()["leaders"]["charles"]["ratings"]) == ("wounded", "4.4.6.A")

    for nonsense in ({"rank": 4}, {"state": "wounded"}, {"back": "1796-07"}, {"state": "removed", "back": "1797-01"}):
        with pytest.raises(Malformed):
            game.do("leader.set", leader="charles", reason="Why not", **nonsense)
