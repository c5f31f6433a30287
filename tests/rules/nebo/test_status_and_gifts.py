import pytest

from eia_campaign.engine.refusals import Forbidden
from tests.driver import browser, points, texts
from variants.models import Section


def give(game, giver, to, amount, **more):
    return game.do("gift", from_=giver, to=to, amount=amount, **more)


@pytest.mark.parametrize("abolished", [True, False])
def test_3_1_there_is_no_economic_manipulation(start, abolished):
    game = start("1796-09", ["nebo"], nebo_no_manipulation=abolished)
    for _ in range(4):
        game.do("advance")

    assert ("lending, spending" if abolished else "lending, manipulation, spending") in browser("gm").get(game.url).text


def test_3_2_powers_at_war_drift_every_month_and_nobody_twice(nebo):
    assert points(nebo.to("1796-08")) == {"austria": 1, "britain": -1, "france": -2}
    assert points(nebo.to("1796-09")) == {"austria": 1, "britain": -1, "france": -1}
    assert points(nebo.to("1796-10")) == {"france": -1, "prussia": -1, "turkey": 1}


@pytest.mark.parametrize(("status", "influence"), [(10, -2), (11, -1), (20, -1), (21, 0), (30, 0), (31, 1)])
def test_3_3_the_status_modifier_is_influence(nebo, status, influence):
    nebo.place(spain=status)

    assert nebo.in_force("influence")["spain"] == influence


@pytest.mark.parametrize(("setting", "sign"), [("printed", 1), ("opposite", -1)])
def test_3_4_morale_shifts_by_a_tenth_of_the_drift_number(start, setting, sign):
    game = start(house_rules=["nebo"], nebo_morale=setting)
    game.place(spain=1, russia=40)

    shifts = game.in_force("morale_shift")
    assert [shifts[power] * sign for power in ("spain", "russia", "france", "austria")] == [0.4, -0.4, -0.2, 0.1]
    assert game.in_force("infantry_morale")["france"] == 3.0


@pytest.mark.django_db
def test_3_5_the_naval_rules_are_said_to_be_missing():
    assert "no naval rules" in Section.objects.get(source="NEBO §3").handling_note


def test_4_1_money_goes_to_allies_and_to_others(nebo):
    assert points(give(nebo, "britain", "austria", 1), "money") == {"britain": -1, "austria": 1}
    assert points(give(nebo, "britain", "turkey", 1), "money") == {"britain": -1, "turkey": 1}


def test_4_2_players_give_in_the_reinforcement_and_economic_phases_and_the_game_master_in_any(start):
    game, allowed = start("1796-09", ["nebo"]).seat(france="fran"), []
    for _ in range(5):
        give(game, "france", "spain", 0.5)
        try:
            give(game, "france", "spain", 0.5, by="fran")
            allowed.append(game.state()["phase"])
        except Forbidden:
            pass
        game.do("advance")

    assert allowed == ["reinforcement", "economic"]


def test_4_3_a_months_gifts_from_all_givers_stop_at_the_receivers_gnp(nebo):
    give(nebo, "britain", "spain", 30), give(nebo, "france", "spain", 2)
    with pytest.raises(Forbidden) as refusal:
        give(nebo, "russia", "spain", 0.5)
    assert refusal.value.rule == "NEBO §4.3"

    nebo.to("1796-08")
    give(nebo, "russia", "spain", 15)


def test_4_3_an_unknown_gnp_allows_the_gift_and_says_so(nebo):
    assert any("GNP is unknown" in text for text in texts(give(nebo, "britain", "prussia", 30)))


def test_4_4_ten_dollars_from_one_giver_in_a_month_earn_a_power_at_war_one_point(nebo):
    gifts = [("britain", 9.5), ("russia", 5), ("britain", 0.5), ("russia", 5), ("britain", 10)]

    assert [points(give(nebo, giver, "austria", amount)) for giver, amount in gifts] == [{}, {}, {"austria": 1}, {}, {}]
    assert points(give(nebo, "france", "spain", 10)) == {}
    nebo.to("1796-08")
    assert points(give(nebo, "britain", "austria", 10)) == {"austria": 1}


def test_4_5_nobody_gives_and_receives_in_one_month(nebo):
    give(nebo, "britain", "austria", 1)
    for giver, to in (("austria", "spain"), ("spain", "britain")):
        with pytest.raises(Forbidden) as refusal:
            give(nebo, giver, to, 1)
        assert refusal.value.rule == "NEBO §4.5"

    nebo.to("1796-08")
    give(nebo, "austria", "britain", 1)


def test_a_gift_of_an_earlier_month_can_be_reversed(nebo):
    gift = give(nebo, "britain", "austria", 10).seq
    nebo.to("1796-08")
    nebo.reverse(gift)

    assert (nebo.money("britain"), nebo.money("austria")) == (30, 25)


def test_with_every_switch_off_nebo_is_the_base_game(start):
    options = start(house_rules=["nebo"]).campaign.pinned.rulebook.options
    off = {each.key: "off" if isinstance(each.value, str) else False for each in options if each.key.startswith("nebo")}
    plain, switched_off = start().campaign.pinned.rulebook, start(house_rules=["nebo"], **off).campaign.pinned.rulebook

    assert (plain.rules, plain.figures, plain.terms) == (switched_off.rules, switched_off.figures, switched_off.terms)
