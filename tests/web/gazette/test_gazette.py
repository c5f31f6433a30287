import html
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eia_campaign.engine.refusals import Impossible, Malformed, NotYours
from eia_campaign.web.game_master.sample import sample_for
from eia_campaign.web.gazette.formats import FORMATS, silenced
from eia_campaign.web.gazette.issue import Gazette
from tests.driver import Api, account, browser
from tests.rules.nebo.council import LISTS

LODI = (("france", "bonaparte", [12, 11]), ("austria", "wurmser", [12, 12]))


def issue(game, by="gm", **query):
    return Api(by).read(f"{game.api}gazette/", **query).json()


def column(game, title, **query):
    found = issue(game, **query)
    return " ".join(
        each for part in found["news"] + found["outlook"] if part["title"] == title for each in part["paragraphs"]
    )


def moves(game, **query):
    return {place["power"]: place["move"] for place in issue(game, **query)["standings"] if place["move"]}


def test_a_battle_makes_the_headline_until_a_war_does(game):
    game.battle(*LODI)
    assert issue(game)["headline"] == "Bonaparte beats Wurmser at Lodi"
    assert "France gains 1 political point and Austria loses 1." in column(game, "Battles and sieges")

    game.declare("prussia", "russia")
    game.declare("prussia", "spain")
    assert issue(game)["headline"] == "Prussia declares war on Russia and Spain"


def test_a_siege_and_a_peace_are_told_without_the_numbers_of_terms(nebo):
    nebo.to("1796-09")
    nebo.do("siege.record", place="Mantua", besieger="france", defender="austria", fleches=2, outcome="surrender")
    nebo.peace("conditional", "austria", "france")
    nebo.pick("A.1")

    assert issue(nebo)["headline"] == "Austria surrenders to France"
    assert "Mantua surrenders to France." in column(nebo, "Battles and sieges")
    assert "Austria chooses: no corps are disbanded." in column(nebo, "War and peace")
    assert "A.1" not in issue(nebo)["text"]


def test_arrivals_are_foretold_and_then_told_in_one_sentence(start):
    game = start("1798-12")
    assert column(game, "Next month") == "Bernadotte, Massena and Joubert of France are expected."
    game.to("1799-01")
    assert column(game, "Courts and commanders") == "Bernadotte, Massena and Joubert of France take the field."


def test_it_says_who_is_awaited_until_the_month_is_over(game):
    game.ally("austria", "russia")
    game.declare("prussia", "austria")
    assert column(game, "Awaited") == "Austria calls Britain and Russia to war against Prussia."

    game.to("1796-08")
    assert column(game, "Awaited", month="1796-07") == ""


def test_no_envelope_is_awaited_from_an_empty_seat(nebo):
    nebo.seat(france="fran").do("victory.lists", **LISTS)

    assert "France" in column(nebo, "Awaited")
    assert "Spain" not in column(nebo, "Awaited")


def test_a_quiet_month_says_so(start):
    game = start("1797-05")
    game.to("1797-07")

    assert "A quiet month ===\n\nNothing of note has reached us this month." in issue(game, month="1797-06")["text"]


def test_each_month_shows_its_own_net_moves(game):
    game.adjust("spain", status=3)
    game.adjust("spain", status=-1)
    game.to("1796-08")
    game.adjust("turkey", status=-1)

    assert (moves(game, month="1796-07"), moves(game)) == ({"spain": 2}, {"turkey": -1})


@pytest.mark.parametrize("undo", [lambda game, seq: game.reverse(seq), lambda game, seq: game.rewind(seq - 1)])
def test_what_is_struck_out_gives_way_to_a_correction(game, undo):
    undo(game, game.battle(*LODI).seq)

    assert "Lodi" not in column(game, "Battles and sieges") + issue(game)["headline"]
    assert column(game, "Corrections").endswith("The reason: For the test.")
    assert moves(game) == {}


def test_an_override_is_reported(game):
    game.do("leader.promote", leader="bonaparte", override="He took the bridge")

    assert "His reason: He took the bridge." in column(game, "Corrections")


def test_the_gazette_is_the_same_for_all_and_holds_no_secret_and_no_account(seated):
    seated.do("settings", public=True)
    seated.adjust("france", money=777)
    seated.do("note", by="fran", power="france", private=True, text="Invade Kent")
    seated.reverse(seated.do("ruling", subject="Otto is late", text="Again").seq)
    public = browser().get(f"{seated.url}public/gazette/").text

    assert issue(seated) == issue(seated, "fran") == issue(seated, "otto")
    assert "An adjustment for France" in public
    assert not re.search(r"777|Kent|\b(fran|otto|gm)\b", public + issue(seated)["text"], re.IGNORECASE)


def test_the_game_masters_words_can_be_rewritten_and_withdrawn_and_outlast_a_rewind(game):
    game.to("1796-08")
    game.do("gazette.write", month="1796-07", text="A first draft")
    game.do("gazette.write", month="1796-07", text="Paris rejoices", headline="To arms")
    game.rewind(1)
    assert (issue(game)["headline"], issue(game)["editorial"]["text"]) == ("To arms", "Paris rejoices")

    game.do("gazette.withdraw", month="1796-07")
    assert (issue(game)["headline"], issue(game)["editorial"]["text"]) == ("The campaign opens", "")


def test_the_link_under_an_issue_withdraws_his_words(game):
    game.do("gazette.write", month="1796-07", text="Paris rejoices")
    gm = browser("gm")
    link = html.unescape(re.search(r'href="([^"]+)">Withdraw your words', gm.get(f"{game.url}gazette/").text)[1])

    assert 'value="1796-07" selected' in gm.get(link).text
    assert gm.post(link, {"month": "1796-07", "step": "quick"}).url == f"{game.url}gazette/"
    assert issue(game)["editorial"]["text"] == ""


def test_only_the_game_master_writes_and_only_something_and_only_for_a_month_so_far(seated):
    with pytest.raises(NotYours):
        seated.do("gazette.write", by="fran", month="1796-07", text="Vive moi")
    with pytest.raises(Impossible, match="runs from July 1796"):
        seated.do("gazette.write", month="1796-08", text="Too soon")
    with pytest.raises(Malformed, match="Write some words"):
        seated.do("gazette.write", month="1796-07")
    with pytest.raises(Impossible, match="no words of yours"):
        seated.do("gazette.withdraw", month="1796-07")


@pytest.mark.parametrize(("month", "status"), [("1796-06", 404), ("1796-08", 404), ("soon", 400)])
def test_a_month_with_no_issue_is_refused(game, month, status):
    assert Api("gm").read(f"{game.api}gazette/", month=month).status_code == status
    assert browser("gm").get(f"{game.url}gazette/", {"month": month}).status_code == 404


def test_users_text_stays_text_in_every_copy(game):
    game.battle(*LODI, place="[img]x[/img] @everyone")
    game.do("gazette.write", month="1796-07", text="# Big\n1. <b>*one*</b> <!channel>")
    found = issue(game)

    assert "\\# Big  \n1\\. \\<b\\>\\*one\\*\\</b\\>" in found["markdown"]
    assert "[img]" not in found["bbcode"] + found["markdown"]
    assert not any(ping in found[key] for key in FORMATS for ping in ("@everyone", "<!channel"))
    assert "<b>*one*" not in browser("gm").get(f"{game.url}gazette/").text


@given(st.text("@<!#a1\\*_[]`>-. "))
def test_escaped_markdown_reads_back_the_same_and_has_no_bare_markup(text):
    escaped = FORMATS["markdown"].escape(silenced(text))

    assert re.sub(r"\\(.)", r"\1", escaped).replace("\u200b", "") == text
    assert not re.search(r"[\\*_\[\]`<>#]|^-|^\d+\.|@\w", re.sub(r"\\.", "\0", escaped))


def test_every_issue_of_the_sample_is_in_whole_sentences_without_bookkeeping(db):
    gazette = Gazette(sample_for(account("gm")))
    issues = [gazette.issue(month) for month in gazette.months]
    told = [text for each in issues for part in each.news + each.outlook for text in part.paragraphs]

    assert "Bonaparte of France is henceforth Napoleon." in " ".join(told)
    assert [text for text in told if not re.fullmatch(r"[A-Z].*\.", text)] == []
    assert [text for text in told if re.search(r"drift|set up|Round \d|has answered|\d\.\d\.\d| opens\b.", text)] == [
        "The campaign opens.",
        "The rules will change as January 1802 opens.",
    ]


def test_a_finished_campaign_has_a_last_issue(game):
    game.do("campaign.finish")

    assert issue(game)["closed"]
    assert "The campaign is over." in column(game, "The reckoning")


def test_the_pulse_says_nothing_new_in_three_queries(seated, django_assert_num_queries):
    fran, url = browser("fran"), f"{seated.url}pulse/?seen={seated.seq}"
    with django_assert_num_queries(3):  # the session, the account and the campaign's number
        assert fran.get(url).status_code == 204

    seated.battle(*LODI)
    assert fran.get(url).json() == {"seq": seated.seq}


def test_pages_refresh_themselves_but_a_commands_form_does_not(game):
    live = {path: "refresh.js" in browser("gm").get(game.url + path).text for path in ("", "log/", "do/note/", "box/")}

    assert live == {"": True, "log/": True, "do/note/": False, "box/": False}
