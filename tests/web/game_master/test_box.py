"""Check against your box."""

from eia_campaign.web.game_master.cards import cards_of
from tests.driver import browser
from tests.rules.books import position
from tests.web.forms import Form


def incomes(game):
    return Form(browser("gm").get(f"{game.url}box/?card=the-powers-income"))


def test_every_figure_that_a_box_can_settle_is_on_one_card_and_the_track_comes_first(estimated):
    now = position(estimated)
    cards = cards_of(now)

    assert [card.title for card in cards[:2]] == ["The status track", "The powers' income"]
    on_cards = sorted(figure.key for card in cards for figure in card.figures)
    assert on_cards == sorted(key for key, figure in now.figures.items() if figure.trust != "printed")


def test_a_change_shows_what_it_does_to_the_coming_quarter_before_it_is_saved(estimated):
    page = incomes(estimated).send("check", **{"home.spain.money": "35"}).text

    assert "Spain&#x27;s quarter comes to $42 and 16 manpower, in place of $39 and 16 manpower." in page
    assert estimated.campaign.figures == {}


def test_a_game_master_who_plays_is_shown_no_other_powers_quarter(estimated):
    estimated.do("settings", game_master_sees_all=False)

    assert "quarter comes to" not in incomes(estimated).send("check", **{"home.spain.money": "35"}).text


def test_a_card_is_confirmed_whole_and_leads_to_the_next(estimated):
    page = incomes(estimated).send("save", rest_match="on", **{"home.spain.money": "35"})

    assert estimated.campaign.figures["home.spain.money"] == "35"
    assert estimated.campaign.figures["home.spain.manpower"] == "16"
    assert page.redirect_chain[-1][0].endswith("?card=minors-that-someone-holds")


def test_a_slip_is_named_and_nothing_typed_is_lost(estimated):
    page = incomes(estimated).send("save", **{"home.spain.money": "lots", "home.france.money": "90"})

    assert "must be a whole number" in page.text
    assert Form(page).values["home.france.money"] == "90"
    assert estimated.campaign.figures == {}


def test_only_a_campaign_that_lacks_the_estimates_is_offered_them(game, estimated):
    assert "See the estimates" in browser("gm").get(game.url).text
    assert "See the estimates" not in browser("gm").get(estimated.url).text


def test_a_group_that_does_its_sums_on_paper_can_still_check_its_box(start):
    game = start(treasuries=False, estimates=True)
    client = browser("gm")
    assert f'href="{game.url}box/"' in client.get(game.url).text

    Form(client.get(f"{game.url}box/")).send("save", **{"pp.declare": "-4"})

    assert game.campaign.figures == {"pp.declare": "-4"}
