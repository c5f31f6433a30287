import pytest

from eia_campaign.engine.refusals import Forbidden
from tests.driver import points


def beat(game, leader, corps, power="austria", **more):
    return game.battle(("france", None, [10]), (power, leader, corps), **more)


@pytest.mark.parametrize(
    ("leader", "power", "enemy"), [("bonaparte", "france", "austria"), ("charles", "austria", "france")]
)
def test_promotion_takes_two_real_corps_and_then_three_and_stays_on_offer(seated, leader, power, enemy):
    def earns(*corps):
        seated.battle((power, leader, [10]), (enemy, None, list(corps)))
        return bool(seated.due("promotion/"))

    assert [earns(25), earns(5, 5, 5), earns(5, 5, 5)] == [False, True, True]
    seated.to("1797-01")
    seated.do("leader.promote", by={"france": "fran", "austria": "otto"}[power], leader=leader)
    with pytest.raises(Forbidden):
        seated.do("leader.promote", leader=leader)
    assert [earns(25, 25), earns(5, 5, 5)] == [False, True]


def test_only_the_victorious_commander_earns_it(game):
    game.battle(("france", "moreau", [10], {"subordinates": ["bonaparte"]}), ("austria", "charles", [5, 5]))

    assert game.due("promotion/") == []


@pytest.mark.parametrize(("corps", "falls"), [([19, 19], False), ([20], False), ([20, 5], True), ([5, 5, 5], True)])
def test_option_a_a_hit_takes_three_corps_and_a_large_one_counts_twice(game, corps, falls):
    beat(game, "wurmser", corps)  # his strategic rating is 1
    assert game.leader("wurmser") == "in_play"

    game.to("1796-08")
    assert game.leader("wurmser") == ("removed" if falls else "in_play")


@pytest.mark.parametrize(
    ("leader", "power", "first", "later"),
    [("latour", "austria", 2, 1), ("cornwallis", "britain", 3, 2), ("charles", "austria", 4, 2)],
)
def test_option_a_allows_his_strategic_rating_in_hits_and_half_after_a_return(start, leader, power, first, later):
    game = start()
    for allowance, month in ((first, "1796-08"), (later, "1796-09"), (later, "1796-10")):
        for _ in range(allowance):
            assert not any("disgrace" in event["text"] for event in game.state()["coming_up"])
            beat(game, leader, [5] * 3, power)
        game.to(month)
        assert game.state()["leaders"][leader]["cause"] == "disgrace"
        game.do("leader.return", leader=leader)


@pytest.mark.parametrize(
    ("corps", "least"),
    [
        ([5], None),
        ([5] * 2, 12),
        ([20], 12),
        ([5] * 3, 11),
        ([5] * 4, 11),
        ([5] * 5, 10),
        ([20, 20, 5], 10),
        ([5] * 9, 10),
    ],
)
def test_option_b_at_every_threshold(start, corps, least):
    game = start(disgrace="B")

    for total in (9, 10, 11, 12):
        outcome = beat(game, "charles", corps, dice={"disgrace": [6, total - 6]}, preview=True)
        assert any("is disgraced" in change.text for change in outcome.changes) == (
            least is not None and total >= least
        )


def test_option_b_shows_its_odds_before_the_roll(start):
    wanted = beat(start(disgrace="B"), "charles", [5] * 5, preview=True).wanted

    assert (wanted.purpose, wanted.odds) == ("disgrace", "He is disgraced on 10 or more: 1 in 6.")


@pytest.mark.parametrize(
    ("timing", "last", "gone"), [("quarter", "1796-09", "1796-10"), ("year", "1796-12", "1797-01")]
)
def test_the_removal_can_wait(start, timing, last, gone):
    game = start(disgrace_timing=timing)
    beat(game, "wurmser", [5] * 3)

    game.to(last)
    assert game.leader("wurmser") == "in_play"
    game.to(gone)
    assert game.leader("wurmser") == "removed"


def test_with_disgrace_off_or_as_a_subordinate_nobody_falls(start):
    off, on = start(disgrace="off"), start()
    beat(off, "wurmser", [5] * 3)
    on.battle(("france", None, [10]), ("austria", "charles", [5] * 3, {"subordinates": ["wurmser"]}))

    for game in (off, on):
        game.to("1796-08")
        assert game.leader("wurmser") == "in_play"


def test_a_power_with_no_leader_takes_one_back_free_and_only_one(game):
    for leader in ("urrutia", "caro"):
        game.do("leader.remove", leader=leader, cause="disgrace")
    assert (len(game.due("leaderless/spain")[0]["answers"]), game.leader("de-la-cuesta")) == (2, "waiting")

    assert points(game.do("leader.return", leader="caro")) == {}
    assert points(game.do("leader.return", leader="urrutia")) == {"spain": -5}


def test_with_nobody_to_take_back_its_next_leader_arrives_early_and_once(game):
    for leader in ("urrutia", "caro"):
        game.do("leader.casualty", leader=leader, dice={"wound": [6]})
    assert (game.leader("de-la-cuesta"), game.leader("la-romana")) == ("in_play", "waiting")

    game.to("1796-12")
    assert sum("De La Cuesta" in line for line in game.lines()) == 1
