import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eia_campaign.engine.refusals import Forbidden, Impossible, Refusal
from eia_campaign.ledger.verify import differences
from tests.driver import POWERS, Game, account, browser, points


def marry(game, *powers):
    game.do("treaty.set", treaty="marriage", power=powers[0], other=powers[1], reason="For the test")


def test_5_1_an_alliance_earns_each_ally_three(nebo):
    assert points(nebo.do("alliance.create", powers=["spain", "russia"])) == {"spain": 3, "russia": 3}


def test_5_2_breaking_one_costs_five(nebo):
    assert points(nebo.do("alliance.break", power="britain", with_="austria")) == {"britain": -5}


def test_5_3_staying_out_of_an_aggressors_camp_costs_six(nebo):
    nebo.declare("austria", "prussia")

    assert points(nebo.answer("britain", "austria", False)) == {"britain": -6}
    assert nebo.state()["alliances"] == []


def test_5_4_staying_out_of_a_defenders_camp_costs_seven_and_cannot_be_had_for_five(nebo):
    nebo.declare("prussia", "austria")
    with pytest.raises(Forbidden, match="Refusing"):
        nebo.do("alliance.break", power="britain", with_="austria")

    assert points(nebo.answer("britain", "austria", False)) == {"britain": -7}


def test_5_5_a_royal_marriage_adds_two_to_each_price(nebo):
    marry(nebo, "austria", "britain")
    assert points(nebo.do("alliance.break", power="britain", with_="austria", preview=True)) == {"britain": -7}

    nebo.declare("prussia", "austria")
    assert points(nebo.answer("britain", "austria", False)) == {"britain": -9}


def test_5_6_the_breaker_may_not_declare_for_three_months_though_its_old_ally_may(nebo):
    with pytest.raises(Forbidden, match="must first break"):
        nebo.declare("britain", "austria")
    nebo.do("alliance.break", power="britain", with_="austria")
    nebo.declare("austria", "britain", preview=True)

    nebo.to("1796-10")
    before = nebo.campaign.state
    with pytest.raises(Forbidden) as refusal:
        nebo.declare("britain", "austria")
    assert (refusal.value.rule, nebo.campaign.state) == ("NEBO §5.6", before)
    nebo.to("1796-11")
    nebo.declare("britain", "austria")


def test_5_6_an_override_lifts_the_ban_in_the_open(nebo):
    nebo.seat(spain="zed").do("alliance.break", power="britain", with_="austria")
    nebo.declare("britain", "austria", override="The table agreed")

    assert ["austria", "britain"] in nebo.state()["wars"]
    assert (nebo.log("zed")[0].override, nebo.log("zed")[0].lines[0].rule) == ("The table agreed", "NEBO §5.6")


def test_5_6_the_ban_does_not_hinder_answering_a_call(nebo):
    nebo.do("alliance.break", power="britain", with_="austria")
    nebo.ally("britain", "prussia")
    nebo.declare("austria", "prussia")
    nebo.answer("britain", "prussia", True)

    assert ["austria", "britain"] in nebo.state()["wars"]


def test_6_1_every_ally_is_called_the_defenders_first_and_one_who_joins_calls_its_own(nebo):
    nebo.ally("russia", "austria"), nebo.ally("prussia", "turkey")
    nebo.declare("prussia", "russia")
    assert nebo.calls() == [("austria", "russia")]
    with pytest.raises(Forbidden, match="every ally"):
        nebo.do("war.excuse", power="russia", ally="austria")

    nebo.answer("austria", "russia", True)
    assert nebo.calls() == [("britain", "austria")]
    nebo.answer("britain", "austria", True)
    nebo.answer("turkey", "prussia", True)
    (camps,) = nebo.state()["camps"].values()
    assert (camps["aggressors"], camps["defenders"]) == (["prussia", "turkey"], ["russia", "austria", "britain"])
    assert len(nebo.state()["wars"]) == 2 + 6


def test_6_1_an_ally_already_at_war_with_the_whole_other_camp_is_not_called(nebo):
    nebo.ally("britain", "spain")

    assert points(nebo.declare("france", "spain")) == {"france": 1, "spain": 2}
    assert nebo.calls() == []
    with pytest.raises(Impossible, match="not calling"):
        nebo.answer("britain", "spain", True)


@pytest.mark.parametrize(("join", "price", "then"), [(True, -6, []), (False, -7, [("spain", "prussia")])])
def test_6_2_an_ally_of_both_answers_the_defender_first_and_is_shown_each_price(nebo, join, price, then):
    nebo.ally("spain", "russia"), nebo.ally("spain", "prussia")
    nebo.declare("prussia", "russia")
    with pytest.raises(Forbidden, match="defender's allies answer first"):
        nebo.answer("spain", "prussia", True)

    assert [each["label"] for each in nebo.due("call/")[0]["answers"]] == ["Join (−6 PP)", "Refuse (−7 PP)"]
    assert points(nebo.answer("spain", "russia", join)) == {"spain": price}
    assert nebo.calls() == then


def test_6_3_declaring_is_free_but_a_war_on_a_minor_keeps_its_price(nebo):
    assert "russia" not in points(nebo.declare("russia", "turkey"))
    assert points(nebo.declare("france", "baden")) == {"france": -1}
    assert points(nebo.declare("britain", "malta")) == {"britain": -1}


def test_6_4_france_gains_one_for_each_power_in_the_rival_camp_as_it_grows(nebo):
    nebo.ally("prussia", "russia"), nebo.ally("prussia", "turkey"), nebo.ally("france", "spain")

    assert points(nebo.declare("france", "prussia")) == {"france": 1, "prussia": 2}
    assert points(nebo.answer("russia", "prussia", True)) == {"france": 1}
    assert points(nebo.answer("turkey", "prussia", False)) == {"turkey": -7}
    assert points(nebo.answer("spain", "france", True)) == {}


def test_6_4_france_gains_by_joining_but_not_by_being_attacked(nebo):
    nebo.ally("prussia", "russia"), nebo.ally("france", "spain")
    attacked = nebo.declare("prussia", "france")
    assert points(attacked) == {"france": 2}
    nebo.answer("spain", "france", True)
    assert points(nebo.answer("russia", "prussia", True)) == {}

    nebo.rewind(attacked.seq - 1)
    nebo.declare("spain", "prussia")
    nebo.answer("russia", "prussia", True)
    assert points(nebo.answer("france", "spain", True)) == {"france": 2}


def test_6_5_britain_loses_one_for_each_power_but_france(nebo):
    nebo.peace("informal", "britain", "france")
    assert points(nebo.declare("britain", "france", preview=True)) == {"france": 2}
    assert points(nebo.declare("britain", "spain", preview=True)) == {"britain": -1, "spain": 2}

    nebo.ally("prussia", "russia"), nebo.ally("prussia", "france")
    nebo.declare("austria", "prussia")
    nebo.answer("russia", "prussia", True)
    assert points(nebo.answer("britain", "austria", True)) == {"britain": -2}


def test_6_6_only_the_first_target_is_unprovoked(nebo):
    nebo.ally("russia", "spain")

    assert points(nebo.declare("turkey", "russia")) == {"russia": 2}
    assert points(nebo.answer("spain", "russia", True)) == {}


@pytest.mark.django_db
def test_7_spheres_of_influence_are_said_to_be_missing():
    assert "later meeting" in browser().get("/variants/nebo/").text


@pytest.fixture
def system(nebo):
    nebo.peace("unconditional", "austria", "france")
    nebo.pick("B.6"), nebo.pick("none"), nebo.pick("none")
    return nebo


def test_12_1_the_continental_system_outlasts_time_and_war(system):
    system.to("1800-01")
    system.declare("austria", "france")

    assert len(system.treaties("continental-system")) == 1


@pytest.mark.parametrize("first", ["surrender", "removal"])
def test_12_1_it_ends_only_with_frances_surrender_and_napoleons_removal(system, first):
    steps = {
        "surrender": lambda: system.peace("conditional", "france", "britain"),
        "removal": lambda: system.do("leader.remove", leader="bonaparte", cause="peace"),
    }
    steps.pop(first)()
    assert len(system.treaties("continental-system")) == 1

    steps.popitem()[1]()
    assert system.treaties("continental-system") == []


def test_12_1_another_victors_embargo_runs_out(nebo):
    nebo.peace("unconditional", "france", "austria")
    nebo.pick("B.6")

    assert [row["until"] for row in nebo.treaties("embargo")] == ["1798-02"]


def test_12_2_a_royal_marriage_gives_the_victor_four(nebo):
    nebo.peace("unconditional", "france", "austria")

    assert points(nebo.pick("B.5")) == {"austria": 4, "france": 1}


@pytest.mark.parametrize(
    ("kind", "last", "over"), [("conditional", "1798-01", "1798-02"), ("unconditional", "1798-07", "1798-08")]
)
def test_12_3_a_forced_alliance_holds_for_18_or_24_months(nebo, kind, last, over):
    nebo.peace(kind, "austria", "france")
    if kind == "conditional":
        nebo.pick("A.1")
    assert points(nebo.pick("C.10")) == {}

    nebo.to(last)
    with pytest.raises(Forbidden) as refusal:
        nebo.do("alliance.break", power="austria", with_="france")
    assert refusal.value.rule == "NEBO §12.3"
    nebo.to(over)
    assert ["austria", "france"] not in nebo.state()["alliances"]


def test_12_3_both_c10s_are_offered_and_the_idle_one_says_so(nebo):
    assert any("C.10.a and C.10.b do nothing" in line for line in nebo.lines())
    nebo.peace("unconditional", "britain", "france")

    assert {"C.10", "C.10.a"} <= set(nebo.terms_offered()[1])


@pytest.mark.django_db
@settings(max_examples=15)
@given(st.randoms(use_true_random=False))
def test_any_web_of_alliances_ends_in_two_camps_at_war_with_each_other_at_the_prices_shown(random):
    game = Game.start(account("gm"), house_rules=["nebo"])
    for _ in range(8):
        with contextlib.suppress(Refusal):
            game.do("alliance.create", powers=random.sample(POWERS, 2))
    aggressor, defender = random.sample(POWERS, 2)
    with contextlib.suppress(Refusal):
        game.declare(aggressor, defender, override="Even an ally")
    while calls := game.due("call/"):
        answer = random.choice(random.choice(calls)["answers"])
        paid = points(game.do(**answer["command"])).get(answer["power"], 0)
        assert f"({paid:+} PP)".replace("+0", "0").replace("-", "−") in answer["label"]

    state = game.state()
    assert not any(pair in state["wars"] for pair in state["alliances"])
    for camps in state["camps"].values():
        assert all(sorted([one, other]) in state["wars"] for one in camps["aggressors"] for other in camps["defenders"])
    assert differences(game.id) == []


def test_6_1_an_aggressors_ally_is_called_if_the_defenders_camp_has_outgrown_its_wars(nebo):
    nebo.ally("france", "spain"), nebo.ally("austria", "russia")
    nebo.declare("spain", "austria")
    nebo.answer("britain", "austria", True)
    assert nebo.calls() == [("russia", "austria")]

    nebo.answer("russia", "austria", True)
    assert nebo.calls() == [("france", "spain")]


def test_two_calls_from_one_ally_are_told_apart(nebo):
    nebo.ally("prussia", "russia")
    nebo.declare("france", "prussia"), nebo.declare("spain", "prussia")
    (against_spain,) = [item for item in nebo.due("call/") if "against Spain" in item["text"]]
    nebo.do(**against_spain["answers"][0]["command"])

    assert [pair for pair in nebo.state()["wars"] if "russia" in pair] == [["russia", "spain"]]


def test_a_war_or_a_peace_is_not_reversed_from_under_what_followed(nebo):
    war = nebo.declare("spain", "turkey").seq
    peace = nebo.peace("unconditional", "turkey", "spain").seq
    nebo.pick("B.5"), nebo.pick("none"), nebo.pick("none")

    for seq in (war, peace):
        with pytest.raises(Impossible, match="Later entries"):
            nebo.reverse(seq)
