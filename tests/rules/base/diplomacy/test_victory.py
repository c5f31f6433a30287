import pytest

from eia_campaign.engine.refusals import Forbidden, Impossible
from tests.driver import POWERS, points

VP = [0] * 5 + [1] * 5 + [2] * 5 + [3] * 5 + [4, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9, 9, 10, 10, 11, 11, 12, 13, 14, 15]
DRIFT = [4] * 5 + [3] * 5 + [2] * 10 + [1, 1, 1, 0, 0, 0, 0, -1, -1, -1] + [-2] * 5 + [-3] * 3 + [-4] * 2


@pytest.fixture
def september(start):
    return start("1796-09")


@pytest.mark.parametrize("first", range(1, 41, 7))
def test_each_square_scores_before_it_drifts(september, first):
    squares = dict(zip(POWERS, range(first, 41), strict=False))
    september.place(**squares)
    outcome = september.to("1796-10")

    for power, square in squares.items():
        assert (points(outcome, "vp").get(power, 0), points(outcome).get(power, 0)) == (
            VP[square - 1],
            DRIFT[square - 1],
        )
    assert all(change.provisional for change in outcome.changes if change.table in ("vp", "status"))


def test_nothing_is_scored_and_nobody_drifts_within_a_quarter(game):
    outcome = game.to("1796-09")

    assert points(outcome) == points(outcome, "vp") == {}


def test_britain_gives_up_at_most_a_third_to_take_as_many_from_an_enemy_once(september):
    with pytest.raises(Forbidden):  # Neutral 9 gives 8
        september.do("vp.deduct", power="britain", from_="france", points=3)
    with pytest.raises(Impossible):
        september.do("vp.deduct", power="britain", from_="spain", points=1)
    with pytest.raises(Impossible, match="Only Britain"):
        september.do("vp.deduct", power="austria", from_="france", points=1)
    september.do("vp.deduct", power="britain", from_="france", points=2)

    assert points(september.to("1796-10"), "vp").items() >= {"britain": 8 - 2, "france": 9 - 2}.items()
    assert points(september.to("1797-01"), "vp").items() >= {"britain": 7, "france": 8}.items()


def test_the_deduction_shrinks_if_britain_falls_before_the_scoring(september):
    september.do("vp.deduct", power="britain", from_="france", points=2)
    september.place(britain=21)

    assert points(september.to("1796-10"), "vp")["france"] == 9 - 1


@pytest.mark.parametrize(("bid", "winners"), [(0, ["turkey"]), (1, [])])
def test_the_first_to_reach_its_target_and_its_bid_wins(september, bid, winners):
    round = str(september.do("round.bids").seq)
    september.do("answer.bid", round=round, power="turkey", bid=bid)
    september.do("round.open", round=round, without_the_rest=True)
    september.adjust("turkey", vp=475)
    september.to("1796-10")

    assert list(september.state()["winners"]) == winners
    assert len(september.due("won")) == len(winners)


def test_unknown_targets_are_asked_for_and_britain_wins_by_default_only_when_none_is_left(start):
    game = start("1816-06")
    game.to("end")
    (asked,) = game.due("targets")
    assert len(asked["answers"]) == 6

    for answer in asked["answers"]:
        assert game.state()["winners"] == {}
        game.do(**answer["command"], value=700)
    assert (list(game.state()["winners"]), game.due("targets")) == (["britain"], [])
