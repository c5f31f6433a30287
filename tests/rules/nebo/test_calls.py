"""Calls to allies and the points for an unprovoked attack (NEBO §6), where two wars or a sealed round meet."""

import pytest

from eia_campaign.engine.refusals import Forbidden
from tests.driver import browser, points, texts


def sealed(game, **targets):
    round = str(game.do("round.declarations").seq)
    for power, on in targets.items():
        game.do("answer.declarations", round=round, power=power, on=on)
    return game.do("round.open", round=round, without_the_rest=True)


@pytest.mark.parametrize("rules", [["nebo"], []])
def test_an_ally_at_war_with_the_aggressor_is_called_once_another_joins_him(start, rules):
    game = start(house_rules=rules)
    game.ally("france", "spain")
    game.ally("britain", "turkey")
    game.declare("france", "turkey")
    assert game.calls() == [("spain", "france")]

    game.answer("spain", "france", True)
    assert [item["text"] for item in game.due("call/")] == ["Turkey calls Britain to war against Spain."]


def test_a_call_that_lapsed_is_made_again_when_the_rival_camp_grows(nebo):
    nebo.ally("prussia", "spain")
    nebo.ally("russia", "turkey")
    nebo.declare("prussia", "russia")
    nebo.war("turkey", "prussia")
    assert nebo.calls() == [("spain", "prussia")]

    nebo.answer("spain", "prussia", True)
    assert nebo.calls() == [("turkey", "russia")]


def test_an_excused_ally_is_not_called_again(game):
    game.ally("prussia", "spain")
    game.ally("russia", "turkey")
    game.declare("prussia", "russia")
    game.do("war.excuse", power="russia", ally="turkey")
    game.answer("spain", "prussia", True)

    assert game.calls() == []


def test_a_power_that_has_made_its_peace_calls_nobody(nebo):
    nebo.ally("russia", "turkey")
    nebo.ally("turkey", "spain")
    nebo.declare("prussia", "russia")
    nebo.answer("turkey", "russia", True)
    assert nebo.calls() == [("spain", "turkey")]

    nebo.peace("informal", "turkey", "prussia")
    assert nebo.calls() == []


def test_the_target_of_three_sealed_declarations_gains_two_once(nebo):
    opened = sealed(nebo, austria=["prussia"], france=["prussia"], russia=["prussia"])

    assert points(opened) == {"prussia": 2, "france": 1}


def test_each_target_of_a_sealed_round_gains_its_own_two(nebo):
    assert points(sealed(nebo, russia=["prussia", "turkey"], spain=["turkey"])) == {"prussia": 2, "turkey": 2}


def test_a_third_declarer_is_unprovoked_where_two_declare_on_each_other(nebo):
    assert points(sealed(nebo, prussia=["russia"], russia=["prussia"], turkey=["russia"])) == {"russia": 2}


def test_a_later_declaration_opens_a_war_of_its_own(nebo):
    sealed(nebo, russia=["prussia"])

    assert points(nebo.declare("spain", "prussia")) == {"prussia": 2}


def test_turkeys_reply_is_no_unprovoked_attack(nebo):
    nebo.declare("britain", "egypt")
    reply = nebo.do("war.reply", attack="egypt/britain", declare=True)

    assert points(reply) == {}
    assert ["britain", "turkey"] in nebo.state()["wars"]


@pytest.fixture
def turned(nebo):
    """Spain, an ally of both, joins Russia against Prussia."""
    nebo.ally("spain", "russia")
    nebo.ally("spain", "prussia")
    nebo.declare("prussia", "russia")
    nebo.joined = nebo.answer("spain", "russia", True)
    return nebo


def test_the_ban_on_declaring_is_not_listed_during_that_war(turned):
    assert turned.treaties("ban") == []
    assert not any("may not declare" in text for text in texts(turned.joined))
    assert not any("declare war" in event["text"] for event in turned.state()["coming_up"])
    assert "may not declare" not in browser("gm").get(f"{turned.url}politics/").text


def test_the_ban_holds_again_after_an_early_peace(turned):
    turned.to("1796-10")
    turned.peace("informal", "spain", "prussia")

    assert [ban["until"] for ban in turned.treaties("ban")] == ["1796-11"]
    with pytest.raises(Forbidden, match="old ally"):
        turned.declare("spain", "prussia")


def test_the_ban_runs_out_during_the_war(turned):
    turned.to("1796-11")
    turned.peace("informal", "spain", "prussia")

    assert turned.treaties("ban") == []


def test_a_ban_leaves_the_list_when_the_old_ally_declares(nebo):
    nebo.do("alliance.break", power="britain", with_="austria")
    assert len(nebo.treaties("ban")) == 1

    nebo.declare("austria", "britain")
    assert nebo.treaties("ban") == []


def test_a_forced_alliance_says_so_and_until_when(nebo):
    nebo.peace("unconditional", "austria", "france")
    nebo.pick("C.10")
    nebo.declare("prussia", "france")

    assert nebo.state()["forced_alliances"] == {"austria/france": "1798-08"}
    assert nebo.due("call/")[0]["answers"][1]["label"] == "Refuse (barred by a forced alliance)"
    for path in ("politics/", "powers/austria/diplomacy/", "powers/france/diplomacy/"):
        page = browser("gm").get(nebo.url + path).text
        assert "are in a forced alliance, which neither may break, until August 1798 opens" in page
