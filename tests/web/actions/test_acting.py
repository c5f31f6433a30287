import pytest

from eia_campaign.ledger.commands.base import available
from tests.driver import browser
from tests.web.forms import Form


def form(game, path, by="gm"):
    return Form(browser(by).get(f"{game.url}{path}"))


def test_a_quiet_month_takes_one_click_and_a_double_click_does_no_more(game):
    end_month = form(game, "")
    answers = [end_month.send("quick") for _ in range(2)]

    assert (game.state()["month"], game.seq) == ("1796-08", 2)
    assert all("Sztaray (3.2.2.D) arrives" in answer.text and answer.redirect_chain for answer in answers)


def test_a_stale_console_does_not_end_the_month(game):
    end_month = form(game, "")
    game.adjust("france", status=1)

    assert "moved on" in end_month.send("quick").text
    assert game.state()["month"] == "1796-07"


@pytest.mark.parametrize(("typed", "by"), [("2, 3", "table"), ("", "server")])
def test_a_month_with_a_roll_asks_for_the_dice(start, typed, by):
    game = start("1797-08")
    asked = form(game, "").send("quick")
    assert "Hoche&#x27;s illness: 2 dice" in asked.text
    assert game.seq == 1

    if typed:
        asked = Form(asked).send("preview", **{"dice-hoche": typed})
        assert "until March 1798 opens" in asked.text
    Form(asked).send("confirm")
    assert game.log()[0].rolls[0].by == by


@pytest.mark.parametrize(("typed", "error"), [("7 1", "digit from 1 to 6"), ("3", "takes 2 dice")])
def test_wrong_dice_are_explained_and_kept(start, typed, error):
    game = start("1797-08")
    answer = Form(form(game, "").send("quick")).send("confirm", **{"dice-hoche": typed})

    assert error in answer.text
    assert (Form(answer).values["dice-hoche"], game.seq) == (typed, 1)


def test_what_is_confirmed_is_what_was_previewed(game):
    preview = form(game, "do/adjust/?power=france").send("preview", status="2", reason="Lodi")
    assert "France gains 2 PP and rises to Dominant 4: Lodi." in preview.text

    changed = Form(preview).send("confirm", status="-2")
    assert ("to Neutral 10" in changed.text, game.seq) == (True, 1)
    Form(changed).send("confirm")
    assert game.status("france") == 30


def test_bad_input_names_its_cause_and_loses_nothing(game):
    answer = form(game, "do/adjust/").send("preview", power="spain", money="1.25", reason="A long story")

    assert "whole or half dollars" in answer.text
    assert Form(answer).values.items() >= {"power": "spain", "money": "1.25", "reason": "A long story"}.items()


def test_a_refusal_cites_its_rule_and_offers_only_the_game_master_an_override(seated):
    refused = form(seated, "do/leader.promote/", "fran").send("preview", leader="bonaparte")
    assert ("1796 §2.2" in refused.text, "override" in Form(refused).values) == (True, False)

    refused = form(seated, "do/leader.promote/").send("preview", leader="bonaparte")
    Form(Form(refused).send("preview", override="Lodi")).send("confirm")
    assert seated.state()["leaders"]["bonaparte"]["ratings"] == "5.5.4.B"


def test_a_rewind_starts_from_its_line_in_the_log(game):
    game.to("1796-10")
    preview = form(game, "do/rewind/?to_seq=2").send("preview", reason="Too fast")
    assert "Struck out: 3 entries" in preview.text

    Form(preview).send("confirm")
    assert game.state()["month"] == "1796-08"
    assert browser("gm").get(f"{game.url}log/").text.count("entry struck") == 3


def test_the_settings_form_changes_only_what_was_touched(game):
    form(game, "do/settings/").send("quick", public="on")

    assert [line.text for line in game.log()[0].lines] == ["Share a public page: yes."]


def test_every_command_has_a_form_that_survives_being_sent_empty(start):
    game, client = start(house_rules=["nebo"]), browser("gm")

    for type in available(game.campaign):
        assert client.get(f"{game.url}do/{type}/", follow=True).status_code == 200, type
        step = "check" if type == "quarter.answer" else "preview"
        assert client.post(f"{game.url}do/{type}/", {"step": step}, follow=True).status_code == 200, type


def test_a_form_never_sends_the_browser_to_another_site(game):
    answer = browser("gm").post(f"{game.url}do/note/", {"text": "Hi", "step": "quick", "next": "//example.org/"})

    assert answer["Location"] == game.url


def test_peoples_words_stay_words(seated):
    script = "<script>alert(1)</script>"
    seated.do("settings", name=script, public=True)
    seated.do("ruling", subject=script, text=script, rule=script)
    seated.do("adjust", power="france", status=1, reason=script)
    seated.do("event.add", month="1796-08", text=script)

    for path in ("", "powers/france/", "log/", "rulings/", "calendar/", "public/", "do/event.cancel/"):
        page = browser("gm").get(seated.url + path).text
        assert (script in page, "&lt;script&gt;" in page) == (False, True), path


def test_a_players_note_does_not_make_the_console_stale(seated):
    end_month = form(seated, "")
    seated.do("note", by="fran", power="france", text="Back in a minute")
    end_month.send("quick")

    assert seated.state()["month"] == "1796-08"


def test_the_roll_for_control_takes_a_modifier_for_each_power(game):
    game.declare("france", "saxony")
    filled = {
        "powers": ["prussia", "russia"],
        "modifiers_prussia": "3",
        "dice-control-prussia": "1",
        "dice-control-russia": "3",
    }
    Form(form(game, "do/minor.control/?minor=saxony").send("preview", **filled)).send("confirm", **filled)

    assert game.state()["minors"]["saxony"]["controller"] == "prussia"
