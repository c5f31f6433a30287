"""The page on which a quarter is planned."""

import pytest

from tests.driver import browser
from tests.rules.books import lines
from tests.web.forms import Form


@pytest.fixture
def september(start):
    return start("1796-09", estimates=True).seat(spain="fran", britain="otto")


def plan(game, name, power=""):
    return browser(name).get(f"{game.url}do/quarter.answer/?power={power}")


def test_a_quiet_quarter_is_one_tap_and_changes_nothing(september):
    september.do("quarter.buy", account="spain", purchases={"infantry": 1})
    before = lines(september, "spain")
    tap = Form(browser("fran").get(f"{september.url}powers/spain/"))
    tap.send("quick")
    seq = september.seq
    page = tap.send("quick")

    assert "spain" not in september.due("quarter")[0]["powers"]
    assert "Nothing to change" not in page.text
    assert lines(september, "spain") == before
    assert september.seq == seq


def test_the_page_gives_prices_arrivals_and_a_running_balance(september):
    page = plan(september, "fran", "spain")
    assert "$15 and 2 manpower" in page.text
    assert "Ready in Feb 1797" in page.text

    changed = Form(page).values | {"spain-buy-cavalry": "2", "spain-trade_with": []}
    balance = page.client.post(page.request["PATH_INFO"], changed, headers={"HX-Request": "true"}).text
    # $10 in hand, $32 from home and $6 from America, less $7 of upkeep and $30 for the cavalry.
    assert "Spain has <b>$11</b> and <b>12 manpower</b> left." in balance
    assert "buy-cavalry" not in lines(september, "spain")


def test_the_game_master_answers_for_all_without_undoing_what_a_player_saved_meanwhile(september):
    form = Form(plan(september, "gm"))
    september.do("quarter.answer", by="fran", power="spain", purchases={"infantry": 2}, trade_with=[])
    form.send("save", **{"spain-buy-militia": "1", "france-holland-infantry": "1"})

    assert september.due("quarter") == []
    assert {"buy-infantry", "buy-militia"} <= lines(september, "spain").keys()
    assert "trade-british" not in lines(september, "spain")
    assert "buy-infantry" in lines(september, "france/holland")


def test_one_refused_answer_saves_none_and_keeps_what_was_typed(september):
    seq = september.seq
    page = Form(plan(september, "gm")).send("save", **{"austria-buy-infantry": "1", "spain-buy-cavalry": "9"})

    assert "Spain: That takes more money than there is." in page.text
    assert september.seq == seq
    Form(page).send("save", **{"spain-buy-cavalry": "1"})
    assert "buy-infantry" in lines(september, "austria")


def test_britain_is_asked_whom_it_trades_with(september):
    Form(plan(september, "otto", "britain")).send("save", **{"britain-trade_with": ["russia"]})

    assert "trade-british" in lines(september, "russia")
    assert "trade-british" not in lines(september, "spain")


def test_a_game_master_who_plays_sees_no_other_powers_money(september):
    september.do("settings", game_master_sees_all=False)
    page = plan(september, "gm")

    assert "$" not in page.text
    Form(page).send("save")
    assert september.due("quarter") == []
