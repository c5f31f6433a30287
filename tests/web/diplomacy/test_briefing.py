from eia_campaign.accounts.models import Invitation
from tests.driver import Api, browser
from tests.web.diplomacy.reading import follow, page, strike, words
from tests.web.forms import Form


def is_led(game, name, power):
    return "Read your briefing" in page(game, power, "", name).text


def test_a_new_player_learns_his_position_treaties_promises_and_what_falls_due(seated):
    subsidy = {"type": "subsidy", "from": "britain", "to": "austria", "amount": 7, "quarters": 2}
    promise = {"type": "promise", "power": "austria", "to": "britain", "text": "March on Milan", "by": "1796-08"}
    strike(seated, "austria", "britain", subsidy, promise)
    seated.to("1796-08")
    seated.seat(austria="zed")

    shown = words(page(seated, "austria", "briefing/", "zed"))
    briefing = Api("zed").read(f"{seated.api}seats/austria/briefing/").json()

    made, _, owed = shown.partition("What Austria has promised")[2].partition("What Austria is owed")
    assert "March on Milan" in made
    assert "Britain has promised Austria $7 in September 1796" in owed
    assert "At war with France. Allied with Britain." in shown
    payments = [event for event in briefing["coming_up"] if "$7" in event["text"]]
    assert [event["month"] for event in payments] == ["1796-09", "1796-12"]
    assert payments[1]["text"] in shown.partition("In the next twelve months")[2]
    assert all(text in shown for text in briefing["not_inherited"])
    assert briefing["position"]["money"] == seated.money("austria")
    assert [(each["to"], each["is_due"]) for each in briefing["promises_made"]] == [("britain", True)]
    assert [each["due"] for each in briefing["promises_owed"]] == ["1796-09"]
    assert "promise" in [item["kind"] for item in briefing["due"]]
    assert browser("otto").get(f"{seated.url}powers/austria/briefing/").status_code == 404


def test_he_is_led_to_it_until_he_has_read_it_and_can_find_it_again(seated):
    assert not is_led(seated, "fran", "france")
    seated.to("1796-08")
    seated.seat(spain="zed")

    page(seated, "spain", "briefing/", "gm")
    assert is_led(seated, "zed", "spain")

    assert "Briefing for Spain" in follow(browser("zed").get("/"), "Read the briefing").text
    assert not is_led(seated, "zed", "spain")
    assert "Read the briefing" not in browser("zed").get("/").text
    assert "Briefing for Spain" in follow(page(seated, "spain", "diplomacy/", "zed"), "The briefing").text


def test_an_invitation_leads_to_it_only_if_the_seat_has_a_past(seated):
    def join(power):
        link = Invitation.issue(seated.campaign, power).get_absolute_url()
        return Form(browser("zed").get(link)).send().request["PATH_INFO"]

    assert join("spain").endswith("powers/spain/")
    assert join("france").endswith("powers/france/briefing/")
    seated.do("advance")
    assert join("turkey").endswith("powers/turkey/briefing/")
