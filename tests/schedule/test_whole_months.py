"""A clock that runs by months never steps through the phases, so it must not shut the players out of them."""

import pytest

from eia_campaign.engine.refusals import Forbidden
from tests.driver import browser, points


def give(game):
    return game.do("gift", by="fran", from_="france", to="spain", amount=1)


def test_a_player_gives_money_in_a_month_that_has_an_economic_phase_and_in_no_other(weekly):
    with pytest.raises(Forbidden, match="economic phase, which comes only in a quarter's last month"):
        give(weekly)
    weekly.to("1796-09")

    assert points(give(weekly), "money") == {"france": -1}


def test_a_player_does_what_belongs_to_the_reinforcement_phase_until_it_is_passed_by_hand(weekly):
    weekly.seat(britain="bess")
    weekly.do("militia.stand_up", by="bess", power="britain", preview=True)
    weekly.do("advance")
    weekly.do("advance")

    with pytest.raises(Forbidden, match="reinforcement phase"):
        weekly.do("militia.stand_up", by="bess", power="britain")


@pytest.mark.parametrize("pace", ["phases", "questions", "off"])
def test_at_any_other_pace_a_player_waits_for_the_phase_whatever_is_rewound(weekly, pace):
    september = weekly.to("1796-09").seq
    weekly.adjust("spain", status=1)
    weekly.do("clock.set", pace=pace)
    weekly.rewind(september)

    with pytest.raises(Forbidden, match="economic phase, which has not begun"):
        give(weekly)


def test_the_form_says_so_before_anything_is_typed(seated):
    player, game_master = (browser(name).get(f"{seated.url}do/gift/").text for name in ("fran", "gm"))

    assert "This is done in the economic phase" in player
    assert 'name="amount"' not in player
    assert 'name="amount"' in game_master
