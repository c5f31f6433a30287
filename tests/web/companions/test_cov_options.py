"""Congress of Vienna's options, as the table sees them."""

import html
import re

import pytest
from django.urls import reverse

from tests.driver import browser
from variants.companions import catalogue

OPTIONS = [rule for rule, entry in catalogue("cov").options.items() if entry.source.startswith("CoV 15.")]


@pytest.mark.parametrize("rule", OPTIONS)
def test_each_option_adds_a_line_or_a_control_to_the_page(record, rule):
    needs = catalogue("cov").options[rule].needs
    without, chosen = (record("cov", *needs, *more) for more in ([], [rule]))
    before, after = (browser("gm").get(f"{game.url}table/").context["panels"] for game in (without, chosen))

    assert before != after


def test_the_reminder_on_trades_is_shown_only_if_chosen(record):
    pages = [browser("gm").get(f"{record('cov', *options).url}table/").text for options in ([], ["cov.trades"])]

    assert ["Statesman or Military" in page for page in pages] == [False, True]


def test_end_the_turn_asks_for_what_it_lacks_and_then_applies_it(record):
    game = record("cov", "cov.grande-armee", "cov.canada").seat(france="fran")
    fran, path = browser("fran"), f"{game.url}do/turn.end/"
    assert "Units in the Grande Armée" in fran.get(path).text
    assert "This is needed first" in fran.post(path, {"numbers_war_of_1812": "-2"}).text

    typed = {"numbers_war_of_1812": "-2", "numbers_grande_armee": "12"}
    previewed = fran.post(path, typed).context["form"].fingerprint
    fran.post(path, typed | {"step": "confirm", "previewed": previewed})
    assert (game.points["france"], game.state()["cov_issues"]) == (1, {"cov.canada": 2})


def test_the_link_for_a_change_on_the_board_goes_either_way(record):
    game, gm = record("cov", "cov.french-victory"), browser("gm")
    for surrendered in (True, False):
        link = re.search(r'href="([^"]*cov\.mark[^"]*)"', gm.get(f"{game.url}table/").text)[1]
        command = gm.get(html.unescape(link)).context["form"].command
        game.member().run(command)
        assert game.state()["cov_marks"] == {"surrendered": surrendered}


def test_the_picker_weighs_the_chosen_leans(db):
    chosen = {"options": ["cov.ghent", "cov.canada", "cov.pawn", "cov.trades"], "step": "weigh"}

    assert "On balance pro-French, by 1" in browser("gm").post("/games/cov/new/", chosen).text


@pytest.mark.parametrize(("citation", "row"), [("CoV 15.13", "cov-command-control"), ("HRE §2", "hre-french-income")])
def test_a_citation_leads_to_its_row_of_the_reference(db, citation, row):
    page = browser().get(reverse("variants:find_rule"), {"cite": citation}, follow=True)

    assert page.redirect_chain[0][0].endswith(f"#{row}")
    assert f'id="{row}"' in page.text
