import pytest

from eia_campaign.engine.refusals import Forbidden


@pytest.fixture
def banished(start):
    game = start("1813-08")
    game.crown()
    return game


def test_he_is_banished_as_february_1804_opens_and_not_before(start):
    game = start("1804-01")
    game.crown()
    assert game.leader("moreau") == "in_play"

    game.to("1804-02")
    assert game.leader("moreau") == "removed"


def test_a_later_coronation_banishes_him_at_once(start):
    game = start("1806-01")
    game.do("leader.promote", leader="bonaparte", override="Lodi")
    assert game.leader("moreau") == "in_play"

    game.do("leader.promote", leader="bonaparte", override="Marengo")
    assert game.leader("moreau") == "removed"


def test_he_stays_while_napoleon_is_wounded(start):
    game = start("1804-01")
    game.crown()
    game.do("leader.casualty", leader="bonaparte", dice={"wound": [1]})

    game.to("1804-02")
    assert game.leader("moreau") == "in_play"
    game.to("1804-03")
    assert game.leader("moreau") == "removed"


def test_a_peace_that_removes_napoleon_brings_him_back_free_until_napoleon_returns(banished):
    banished.do("leader.remove", leader="bonaparte", cause="peace")
    assert (banished.leader("moreau"), banished.status("france")) == ("in_play", 32)

    banished.do("leader.return", leader="bonaparte")
    assert (banished.leader("moreau"), banished.status("france")) == ("removed", 22)


@pytest.mark.parametrize(
    "command",
    [
        {"type": "leader.remove", "cause": "disgrace"},
        {"type": "leader.casualty", "dice": {"wound": [2]}},
        {"type": "leader.casualty", "dice": {"wound": [6]}},
    ],
)
def test_nothing_else_that_befalls_napoleon_does(banished, command):
    banished.do(**command, leader="bonaparte")

    assert banished.leader("moreau") == "removed"


@pytest.mark.parametrize("recalled", [False, True])
def test_once_banished_he_is_eliminated_as_october_1813_opens(banished, recalled):
    if recalled:
        banished.do("leader.remove", leader="bonaparte", cause="peace")

    banished.to("1813-09")
    assert banished.leader("moreau") != "eliminated"
    banished.to("1813-10")
    assert banished.leader("moreau") == "eliminated"


def test_a_coronation_after_october_1813_eliminates_him(start):
    game = start("1813-09")
    game.to("1813-10")
    assert game.leader("moreau") == "in_play"

    game.crown()
    assert game.leader("moreau") == "eliminated"


def test_france_cannot_buy_him_back_but_an_override_sticks(banished):
    with pytest.raises(Forbidden, match="banished"):
        banished.do("leader.return", leader="moreau")

    banished.do("leader.return", leader="moreau", override="Pardoned")
    banished.to("1813-09")
    assert banished.leader("moreau") == "in_play"


def test_reversing_the_coronation_undoes_a_later_banishment(start):
    game = start("1804-01")
    coronation = game.crown().seq
    game.to("1804-03")
    game.reverse(coronation)

    assert (game.leader("moreau"), game.in_force("income")["france"]) == ("in_play", -15)
    game.to("1813-10")
    assert game.leader("moreau") == "in_play"
