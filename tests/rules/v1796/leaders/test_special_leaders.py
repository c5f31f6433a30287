import pytest


@pytest.mark.parametrize(("dice", "last_out", "back"), [([1, 1], "1797-11", "1797-12"), ([5, 5], "1798-07", "1798-08")])
def test_hoche_is_out_for_the_sum_of_two_dice(start, dice, last_out, back):
    game = start("1797-08")
    assert game.leader("hoche") == "in_play"

    game.to(last_out, hoche=dice)
    assert game.leader("hoche") == "wounded"
    game.to(back)
    assert game.leader("hoche") == "in_play"


@pytest.mark.parametrize("dice", [[6, 1], [1, 6], [6, 6]])
def test_either_six_kills_hoche(start, dice):
    game = start("1797-08")
    game.to("1799-01", hoche=dice)

    assert game.leader("hoche") == "eliminated"


def test_hoche_may_simply_be_eliminated(start):
    game = start("1797-08", hoche="eliminate")
    outcome = game.to("1797-09", hoche=[1, 1])

    assert game.leader("hoche") == "eliminated"
    assert outcome.entries[-1].rolls == ()


def test_a_dead_hoche_does_not_fall_ill(start):
    game = start("1797-08")
    game.do("leader.casualty", leader="hoche", dice={"wound": [6]})

    assert game.to("1797-09").entries[-1].rolls == ()


def test_hoches_illness_does_not_shorten_a_wound(start):
    game = start("1797-08")
    game.do("leader.casualty", leader="hoche", dice={"wound": [5]})
    game.to("1797-09", hoche=[1, 1])

    assert game.state()["leaders"]["hoche"]["back"] == "1798-02"


def test_hoches_illness_does_not_end_a_removal(start):
    game = start("1797-08")
    game.do("leader.remove", leader="hoche", cause="disgrace")
    game.to("1798-06", hoche=[1, 1])

    assert game.leader("hoche") == "removed"


@pytest.mark.parametrize(("die", "last_out", "back"), [(1, "1796-08", "1796-09"), (6, "1797-01", "1797-02")])
def test_a_killed_grand_vizier_is_replaced(game, die, last_out, back):
    game.do("leader.casualty", leader="grand-vizier", dice={"wound": [6], "vacancy": [die]})

    game.to(last_out)
    assert game.leader("grand-vizier") == "wounded"
    game.to(back)
    assert game.leader("grand-vizier") == "in_play"


def test_a_wounded_grand_vizier_leaves_no_vacancy(game):
    outcome = game.do("leader.casualty", leader="grand-vizier", dice={"wound": [2], "vacancy": [6]})

    assert [roll.purpose for roll in outcome.entries[0].rolls] == ["wound"]
    assert game.state()["leaders"]["grand-vizier"]["back"] == "1796-10"


def test_bernadotte_serves_whoever_controls_sweden(start):
    game = start("1810-08").seat(russia="alex")
    game.do("minor.set", minor="sweden", status="free_state", controller="russia", reason="Abo")
    game.do("leader.remove", leader="bernadotte", cause="disgrace")
    game.do("leader.return", by="alex", leader="bernadotte")

    assert game.leader("bernadotte") == "transferred"
    assert (game.status("russia"), game.status("france")) == (27 - 4, 32)


def test_a_dead_bernadotte_stays_dead(start):
    game = start("1810-07")
    game.do("leader.casualty", leader="bernadotte", dice={"wound": [6]})
    game.to("1810-08")

    assert game.leader("bernadotte") == "eliminated"


def test_tribute_is_a_die_for_each_capital_in_december_alone(game):
    game.to("1796-12", tribute=[6])
    assert game.money("turkey") == 10

    game.do("minor.set", minor="egypt", status="conquered", controller="turkey", reason="Taken")
    game.do("minor.set", minor="tunisia", status="free_state", controller="france", reason="Taken")
    game.to("1797-01", tribute=[2, 5])
    assert game.money("turkey") == 17


def test_no_capital_means_no_tribute(game):
    game.do("minor.set", minor="syria", status="neutral", reason="Lost")
    game.to("1797-01")

    assert (game.money("turkey"), game.campaign.rolls_made) == (10, 0)


def test_a_game_taken_in_after_hoches_illness_does_not_pass_over_it(start):
    assert start("1805-01", hoche="eliminate").leader("hoche") == "eliminated"
    assert any("Hoche fell ill" in item["text"] for item in start("1797-09").due())
