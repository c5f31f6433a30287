"""Each player is asked for his quarter, and answers with one command."""

import pytest

from eia_campaign.engine.refusals import Forbidden, Impossible, Malformed, NotYours
from tests.driver import POWERS, points
from tests.rules.books import lines
from tests.web.outlets import differing


@pytest.fixture
def september(start):
    return start("1796-09", estimates=True).seat(france="fran", austria="otto")


def awaited(game):
    return [power for item in game.due("quarter") for power in item["powers"]]


def test_powers_are_asked_in_a_quarters_last_month_until_they_answer(estimated):
    assert awaited(estimated) == []
    estimated.do("quarter.answer", power="spain")
    estimated.to("1796-09")
    assert awaited(estimated) == [power for power in POWERS if power != "spain"]

    estimated.do("quarter.post")
    assert awaited(estimated) == []
    estimated.to("1796-12")
    assert awaited(estimated) == POWERS


def test_nobody_is_asked_without_the_estimates_or_on_paper(start):
    assert awaited(start("1796-09")) == []
    assert awaited(start("1796-09", estimates=True, treasuries=False)) == []


def test_one_answer_buys_for_the_power_and_its_free_state_and_sets_the_manipulation(september):
    september.do("figure.enter", figure="manipulation.france.2", value="+1 -9 0")
    fields = {"purchases": "2i, 1c", "free_states": {"holland": {"infantry": 1}}, "manipulation": "2"}
    september.do("quarter.answer", by="fran", power="france", **fields)
    assert lines(september, "france")["buy-cavalry"] == (-15, -2)
    assert lines(september, "france/holland")["buy-infantry"] == (-3, -2)

    september.do("quarter.post")
    september.to("1796-12")
    assert lines(september, "france")["manipulation"] == (-9, 0)
    assert points(september.do("quarter.post"))["france"] == 1


def test_what_is_left_out_stays_as_it_is(september):
    september.do("quarter.buy", account="france", purchases={"infantry": 2})
    september.do("quarter.answer", power="france", fleets_at_sea=1)
    september.do("quarter.answer", power="france")

    assert lines(september, "france")["buy-infantry"] == (-6, -4)
    assert lines(september, "france")["at-sea"] == (-5, 0)


@pytest.mark.parametrize(
    ("fields", "refusal", "words"),
    [
        ({"purchases": {"cavalry": 20}}, Forbidden, "more money"),
        ({"purchases": {"militia": 20}}, Forbidden, "more manpower"),
        ({"manipulation": "7"}, Malformed, "settings are"),
        ({"free_states": {"holland": {"infantry": 1}}}, Malformed, "no free state"),
        ({"month": "1796-06"}, Impossible, "the next to be posted is September 1796"),
        ({"power": "france"}, NotYours, "whose seat you hold"),
    ],
)
def test_an_answer_that_cannot_stand_is_refused_whole(september, fields, refusal, words):
    with pytest.raises(refusal, match=words):
        september.do("quarter.answer", by="otto", **{"power": "austria", "trade_with": [], **fields})

    assert "trade-british" in lines(september, "austria")


def test_another_player_cannot_tell_a_quiet_answer_from_a_busy_one(start):
    quiet, busy = (start("1796-09", estimates=True).seat(france="fran", austria="otto") for _ in range(2))
    quiet.do("quarter.answer", by="fran", power="france")
    busy.do("quarter.answer", by="fran", power="france", purchases={"guard": 2}, manipulation="1")

    assert differing(quiet, busy, "otto") == []


def test_a_game_master_who_plays_can_give_only_the_quiet_answer_for_others(september):
    september.do("settings", game_master_sees_all=False)
    september.do("quarter.answer", power="spain")

    with pytest.raises(NotYours, match="secrets"):
        september.do("quarter.answer", power="spain", purchases={"infantry": 1})
