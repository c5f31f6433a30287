"""Putting money right: treasuries that are set, purchases that are struck, and quarters that waited."""

import json

import pytest

from eia_campaign.engine.refusals import Impossible, Malformed, NotYours
from eia_campaign.ledger.founding import found
from tests.driver import Game, account, browser, points, texts
from tests.rules.books import lines, position
from tests.web.forms import Form
from variants.compiling.compiler import compile_rulebook, stack


def cavalry(game):
    return game.state()["powers"]["france"]["forces"]["units"]["cavalry"]


@pytest.fixture
def overspent(start):
    """France buys 4 cavalry and then pays money away, so that the quarter leaves it $12 short."""
    game = start("1796-09", estimates=True).seat(france="fran")
    game.do("quarter.buy", account="france", purchases={"cavalry": 4})
    left = sum(money for money, _ in lines(game, "france").values()) + game.money("france")
    game.do("quarter.override", account="france", line="other", money=-left - 12, reason="A debt")
    game.to("1796-10")
    assert game.money("france") == -12
    (game.arrival,) = game.state()["arrivals"]
    return game


def strike(game, **more):
    return game.do("purchase.strike", account="france", arrival=game.arrival, reason="Overspent", **more)


@pytest.mark.parametrize(("count", "money", "arriving"), [(1, 3, 3), (None, 48, 0)])
def test_a_struck_purchase_is_refunded_and_does_not_arrive(overspent, count, money, arriving):
    before = cavalry(overspent)
    strike(overspent, count=count)
    assert overspent.money("france") == money
    assert overspent.due("overspent") == []

    overspent.to("1797-02")
    assert cavalry(overspent) == before + arriving


def test_a_player_strikes_a_purchase_only_while_he_has_overspent(overspent):
    assert overspent.due("overspent", by="fran")[0]["powers"] == ["france"]
    with pytest.raises(Malformed, match="Only 4 cavalry"):
        strike(overspent, by="fran", count=5)
    strike(overspent, by="fran", count=1)

    with pytest.raises(NotYours, match="only while he has overspent"):
        strike(overspent, by="fran", count=1)


def test_a_purchase_is_refunded_though_the_treasury_has_been_set_since(overspent):
    overspent.do("position.set", powers={"france": {"money": 0}})
    strike(overspent, count=2)

    assert overspent.money("france") == 30


def test_a_game_master_who_plays_is_told_of_overspending_without_the_amount(overspent):
    overspent.seat(austria="otto")
    overspent.do("settings", game_master_sees_all=False)

    (item,) = overspent.due("overspent")
    assert "France has overspent" in json.dumps(item)
    assert "$" not in json.dumps(item)
    assert overspent.due("overspent", by="otto") == []


def test_a_game_master_who_plays_is_told_of_waiting_quarters_and_so_is_the_player(seated):
    seated.do("settings", game_master_sees_all=False)
    seated.to("1796-10")
    assert "figure/home.france.money" in [item["id"] for item in seated.due("figure/")]
    assert "Its quarters wait for" in browser("fran").get(f"{seated.url}powers/france/money/").text

    seated.do("estimates.adopt")
    assert seated.due("figure/") == []
    assert len(seated.due("reckon")) == 1
    seated.do("quarter.reckon")
    assert seated.due("reckon") == []


def test_a_treasury_that_is_set_closes_the_quarters_before_it(game):
    game.to("1797-07")
    game.do("position.set", powers={"france": {"money": 80}})
    game.to("1797-10")
    game.do("estimates.adopt")
    game.do("quarter.reckon")

    september = sum(money for money, _ in lines(game, "france", month="1797-09").values())
    assert game.money("france") == 80 + september
    with pytest.raises(Impossible, match="adjust it instead"):
        game.do("quarter.correct", account="france", month="1797-06", line="upkeep", money=0, reason="A slip")


@pytest.mark.parametrize(("set_to", "saved"), [(None, 10 + 3 * 18 - 4), (7, 7 + 18)])
def test_prussias_saved_manpower_is_worked_out_for_quarters_that_waited(game, set_to, saved):
    game.do("quarter.buy", account="prussia", purchases={"infantry": 2})
    game.to("1797-01")
    game.do("position.set", powers={"prussia": {"manpower": set_to}})
    game.to("1797-04")
    game.do("figures.enter", pasted="Prussia 42 18")
    game.do("quarter.reckon")

    assert game.state()["powers"]["prussia"]["manpower"] == saved


def test_a_posting_is_reversed_only_within_its_month(start):
    game = start("1796-09", estimates=True)
    game.reverse(game.do("quarter.post").seq)
    posting = game.do("quarter.post")
    game.to("1796-10")

    with pytest.raises(Impossible, match="could not be posted again"):
        game.reverse(posting.seq)


def test_a_reversals_preview_names_what_followed_and_offers_the_rewind(game):
    slip = game.adjust("france", status=-14)
    game.to("1796-08")
    page = Form(browser("gm").get(f"{game.url}do/reverse/?seq={slip.seq}")).send("preview", reason="A slip").text

    assert "may have followed from it, and stays: France loses Flanders" in page
    assert f"to_seq={slip.seq - 1}" in page


def test_undoing_the_end_of_a_month_undoes_its_closing_too(start):
    game = start("1796-09", estimates=True)
    before = game.seq
    closing, opening = game.to("1796-10").entries
    gm = browser("gm")

    assert f'to_seq={before}">Rewind to before this' in gm.get(f"{game.url}log/{opening.seq}/").text
    assert f"to_seq={closing.seq}" not in gm.get(f"{game.url}log/").text
    game.rewind(closing.seq)
    assert "September 1796 is closed" in gm.get(game.url).text
    assert "quarter of December 1796" in gm.get(f"{game.url}do/quarter.buy/?account=france").text


def test_a_form_that_was_opened_before_the_posting_buys_nothing_after_it(start):
    game = start("1796-09", estimates=True)
    form = Form(browser("gm").get(f"{game.url}do/quarter.buy/?account=france"))
    game.to("1796-10")

    assert "meant for the quarter of September 1796" in form.send("quick", purchases_infantry="1").text


def test_a_free_states_treasury_is_adjusted_and_set(game):
    assert points(game.adjust("france/holland", money=5), "money") == {"france/holland": 5}
    with pytest.raises(Malformed, match="only money"):
        game.adjust("france/holland", status=1)

    game.do("position.set", minors={"holland": {"status": "free_state", "controller": "spain", "money": 9}})
    assert game.campaign.state["money"]["spain/holland"] == 9
    form = Form(browser("gm").get(f"{game.url}do/position.set/"))
    Form(form.send("preview", **{"minors.holland.money": "4"})).send("confirm")
    assert game.campaign.state["money"]["spain/holland"] == 4


def test_treasuries_are_asked_for_when_the_sums_leave_the_paper(start):
    game = start(treasuries=False)
    game.to("1797-02")
    game.do("rules.adopt", options={"treasuries": True})

    assert "Every power's treasury is unknown" in json.dumps(game.due("position"))
    assert "unknown" in browser("gm").get(f"{game.url}powers/france/").text


def test_correcting_a_sheet_names_its_line_and_returns_to_its_quarter(start):
    game = start("1796-09", estimates=True)
    game.to("1797-01")
    gm = browser("gm")
    past = gm.get(f"{game.url}powers/spain/quarter/?month=1796-09").text
    link = next(part for part in past.split('"') if "quarter.correct" in part and "line=spain" in part)
    page = gm.get(link.replace("&amp;", "&"))
    assert "The quarter of September 1796, “Home nation”: the amount is now $32." in page.text

    done = Form(Form(page).send("preview", money="30", reason="A slip")).send("confirm")
    assert done.redirect_chain[-1][0].endswith("/quarter/?month=1796-09")


def test_a_figure_that_the_pinned_rules_lack_is_the_shipped_one(db):
    book = compile_rulebook(stack("1796"), {"estimates": False})
    older = book.model_copy(update={"figures": tuple(row for row in book.figures if row.key != "pp.alliance")})
    game = Game(found("Older", account("gm"), older).pk)

    assert points(game.do("alliance.create", powers=["spain", "turkey"])) == {"spain": 1, "turkey": 1}
    assert not position(game).figures["no.such-figure"].known


def test_a_change_of_rules_says_that_an_entered_figure_stays(game):
    game.do("figure.enter", figure="pp.alliance", value="2")
    told = texts(game.do("rules.adopt", house_rules=["nebo"]))

    assert any("stays 2, because that was entered in this campaign" in text for text in told)
    assert position(game).figures["pp.alliance"].value == "2"
