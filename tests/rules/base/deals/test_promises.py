"""Subsidies and promises come up as due, and the site enforces none of them."""

import pytest

from eia_campaign.engine.refusals import Forbidden, Impossible
from tests.driver import Api, browser, points, texts
from tests.rules.dealing import gift, promise, seat_bargainers, strike, subsidy
from tests.rules.turn_taking import PLAYERS, act, skip_to

BRITAIN = PLAYERS["britain"]


def owed(game):
    return [(row["due"], row["payments"], row["paid"]) for row in game.state()["promises"].values()]


def pay(game, amount):
    return game.do("gift", by=BRITAIN, from_="britain", to="austria", amount=amount)


def test_a_subsidy_falls_due_each_quarter_and_is_paid_by_an_ordinary_gift(game):
    strike(game, "britain", "austria", subsidy("britain", "austria", 2.5))
    coming = [event["month"] for event in game.state(BRITAIN)["coming_up"] if "subsidy" in event["text"]]
    assert (coming, game.due("promise/")) == (["1796-09", "1796-12"], [])

    game.to("1796-09")
    assert "Britain's subsidy to Austria falls due: $2½." in game.lines(PLAYERS["austria"])
    (due,) = game.due("promise/", BRITAIN)
    button = due["answers"][0]
    assert (due["powers"], button["label"], button["power"]) == (["britain"], "Pay $2½", "britain")
    assert Api(BRITAIN).send(f"{game.api}commands/", button["command"]).status_code == 201
    assert "Britain pays its subsidy to Austria ($2½ for September 1796)." in game.lines(PLAYERS["austria"])
    assert (owed(game), game.due("promise/")) == ([("1796-12", 1, 0)], [])


def test_only_what_is_due_can_be_given_out_of_phase_and_nebos_cap_still_holds(nebo):
    nebo.adjust("britain", money=900)
    strike(nebo, "britain", "austria", subsidy("britain", "austria", 500))
    with pytest.raises(Forbidden, match="economic phase"):
        pay(nebo, 1)

    nebo.to("1796-09")
    with pytest.raises(Forbidden, match="economic phase"):
        pay(nebo, 500.5)
    with pytest.raises(Forbidden, match="economic phase"):
        nebo.do("gift", by=BRITAIN, from_="britain", to="prussia", amount=1)
    with pytest.raises(Forbidden, match="at most its GNP"):
        pay(nebo, 500)
    assert "has not begun" not in browser(BRITAIN).get(f"{nebo.url}do/gift/").text
    assert "has not begun" in browser(PLAYERS["austria"]).get(f"{nebo.url}do/gift/").text
    pay(nebo, 5)
    assert owed(nebo) == [("1796-09", 2, 5)]


def test_a_subsidy_that_would_be_due_at_once_waits_as_a_gift_does(nebo):
    nebo.to("1796-09")
    skip_to(nebo, "land")

    strike(nebo, "britain", "austria", subsidy("britain", "austria", 5, quarters=1))
    with pytest.raises(Forbidden, match="economic phase"):
        pay(nebo, 5)

    skip_to(nebo, "economic")
    assert owed(nebo) == [("1796-09", 1, 0)]


def test_gifts_count_toward_what_is_due_and_nothing_else(game):
    game.adjust("britain", money=100)
    strike(game, "britain", "austria", subsidy("britain", "austria", 4, quarters=3))
    game.do("gift", from_="britain", to="austria", amount=4)
    game.to("1796-12")
    strike(game, "britain", "austria", gift("britain", "austria", 4))
    assert owed(game) == [("1796-09", 3, 0)]

    skip_to(game, "economic")
    part = pay(game, 5)
    assert owed(game) == [("1796-12", 2, 1)]
    game.reverse(part.seq)
    assert owed(game) == [("1796-09", 3, 0)]
    pay(game, 20)
    assert owed(game) == [("1797-03", 1, 0)]


def test_nothing_is_taken_from_a_power_that_does_not_pay(game):
    until = {"type": "subsidy", "power": "britain", "to": "austria", "amount": 4, "until": "1797-05"}
    key = str(strike(game, "britain", "austria", until).seq)
    game.to("1796-09")

    with pytest.raises(Impossible, match="paid by giving"):
        act(game, "promise.answer", "britain", promise=key, kept=True)
    with pytest.raises(Impossible, match="France has no such promise"):
        act(game, "promise.answer", "france", promise=key, kept=False)
    declined = act(game, "promise.answer", "britain", promise=key, kept=False, due="1796-09")
    with pytest.raises(Impossible, match="no such promise"):
        act(game, "promise.answer", "britain", promise=key, kept=False, due="1796-09")
    assert (points(declined), points(declined, "money"), owed(game)) == ({}, {}, [("1796-12", 2, 0)])

    game.to("1797-03")
    assert owed(game) == [("1796-12", 2, 0)]
    game.to("1797-07")
    assert "promises" not in game.campaign.state
    assert sum("has gone unpaid" in line for line in game.lines(PLAYERS["austria"])) == 2
    assert not any("gives" in line for line in game.lines())


def test_a_promise_in_words_is_answered_for_by_either_side(game):
    terms = [promise("britain", "austria", "<b>Land</b> in Holland", "1796-08"), subsidy("austria", "britain", 1, 9)]
    seq = strike(game, "britain", "austria", *terms).seq
    game.to("1796-08")
    (due,) = game.due("promise/", BRITAIN)

    Api(BRITAIN).send(f"{game.api}commands/", due["answers"][0]["command"])
    ended = act(game, "promise.answer", "britain", promise=str(seq), kept=False, for_good=True)

    assert "Britain has kept a promise to Austria, says Britain (“<b>Land</b> in Holland”)." in game.lines()
    assert texts(ended)[0].endswith("No more is owed.")
    assert "promises" not in game.campaign.state


def test_only_a_new_war_ends_a_promise_and_it_never_bars_one(game):
    strike(game, "britain", "france", promise("britain", "france"))
    strike(game, "britain", "prussia", subsidy("britain", "prussia", 3))

    war = game.declare("prussia", "britain")
    assert [row["to"] for row in game.state()["promises"].values()] == ["france"]

    game.reverse(war.seq)
    assert len(owed(game)) == 2


def test_reversing_a_deal_ends_its_subsidy_and_leaves_what_was_paid(game):
    struck = strike(game, "britain", "prussia", gift("prussia", "britain", 1), subsidy("britain", "prussia", 3))
    game.to("1796-09")
    game.do("gift", from_="britain", to="prussia", amount=3)

    assert points(game.reverse(struck.seq), "money") == {"prussia": 1, "britain": -1}
    assert "promises" not in game.campaign.state


def test_with_money_on_paper_no_treasury_is_checked_and_a_payment_is_taken_on_trust(start):
    game = seat_bargainers(start(treasuries=False))
    struck = strike(game, "britain", "austria", gift("britain", "austria", 900), subsidy("britain", "austria", 5))
    game.to("1796-09")

    act(game, "promise.answer", "britain", promise=str(struck.seq), kept=True)

    assert owed(game) == [("1796-12", 1, 0)]
