"""What a group has switched off, or the end has closed, is not offered."""

import pytest

from eia_campaign.engine.refusals import Forbidden, Impossible
from tests.driver import browser
from tests.web.gazette.test_gazette import LODI, column


@pytest.mark.parametrize("kept", [True, False])
@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("", ">Money<"),
        ("", "Check against your box"),
        ("do/", "Give money"),
        ("do/adjust/", 'name="money"'),
        ("powers/france/", ">Treasury<"),
        ("powers/france/money/", "Give money"),
    ],
)
def test_money_is_in_sight_only_if_it_is_kept_here(start, kept, path, words):
    assert (words in browser("gm").get(start(treasuries=kept).url + path).text) == kept


def test_a_player_has_a_clock_tab_only_if_there_is_a_clock(seated):
    page = f"{seated.url}powers/france/"
    assert ">Clock<" not in browser("fran").get(page).text

    seated.do("clock.set", pace="questions")
    assert ">Clock<" in browser("fran").get(page).text


def test_victory_points_show_under_nebo_only_if_someone_has_any(nebo):
    page = f"{nebo.url}powers/france/"
    assert "<dt>VP<" not in browser("gm").get(page).text

    nebo.adjust("spain", vp=1)
    assert "<dt>VP<" in browser("gm").get(page).text


def test_after_the_end_play_is_refused_but_the_record_can_be_put_right(game):
    game.do("campaign.finish")

    with pytest.raises(Forbidden, match="campaign is over"):
        game.battle(*LODI)
    with pytest.raises(Impossible, match="campaign is over"):
        game.do("advance", override="One more month")
    assert "Declare war" not in browser("gm").get(game.url).text
    assert game.adjust("spain", status=1).changes
    assert game.battle(*LODI, override="It was fought before the end").changes


def test_a_question_that_the_end_left_open_can_be_answered(game):
    game.ally("prussia", "russia")
    game.declare("turkey", "prussia")
    game.do("campaign.finish")

    game.answer("russia", "prussia", join=True)
    assert ["russia", "turkey"] in game.state()["wars"]


def test_the_gazette_says_who_declared_a_sealed_war(game):
    round = str(game.do("round.declarations").seq)
    for power, on in (("turkey", "russia"), ("spain", "prussia"), ("prussia", "spain")):
        game.do("answer.declarations", round=round, power=power, on=[on])
    game.do("round.open", round=round, without_the_rest=True)

    assert "Turkey declares war on Russia." in column(game, "War and peace")
    assert "Prussia and Spain declare war on each other." in column(game, "War and peace")
