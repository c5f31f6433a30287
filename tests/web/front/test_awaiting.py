from datetime import timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from eia_campaign.accounts.models import Seat
from eia_campaign.ledger.models import Campaign
from eia_campaign.schedule.models import Deadline
from eia_campaign.web.front.awaiting import CAMPAIGNS_A_PAGE
from tests.driver import Api, account, browser
from tests.rules.turn_taking import PLAYERS, by_post, declare, land_phase
from tests.web.diplomacy.reading import follow, words
from tests.web.forms import Form


def awaited(name, **query):
    return Api(name).read("awaiting/", **query).json()["results"]


def call_austria(game, hours):
    """Spain attacks Britain, which calls Austria."""
    game.do("clock.set", pace="questions", answer_hours=hours)
    game.declare("spain", "britain")
    return game


def copy(game, count, name):
    """Makes rows that differ from a campaign's only in their ids, and gives him Austria in each."""
    fields = Campaign.objects.values().get(pk=game.id) | {"id": None}
    copies = Campaign.objects.bulk_create(Campaign(**fields) for _ in range(count))
    holder = account(name)
    Seat.objects.bulk_create(Seat(campaign=each, power="austria", holder=holder) for each in copies)


def test_all_his_parts_are_listed_with_the_nearest_deadline_first(start):
    played = call_austria(start().seat(austria="otto"), 30)
    played.do("alliance.offer", power="russia", to="austria")
    played.do("alliance.offer", power="austria", to="turkey")
    deputised = call_austria(start().seat(austria="fran"), 10)
    Api("fran").send(f"{deputised.api}seats/austria/orders/", {"deputy": "otto"}, "put")
    run = call_austria(start(), 20)
    run.do("chair.hand_over", user="otto")

    found = [(each["campaign"], each["role"], each["kind"]) for each in awaited("otto")]

    assert found == [
        (deputised.id, "deputy", "call"),
        (run.id, "game_master", "call"),
        (played.id, "player", "call"),
        (played.id, "player", "offer"),
    ]
    shown = words(browser("otto").get("/"))
    assert shown.index("as deputy") < shown.index("as game master") < shown.index("Russia offers Austria")
    assert awaited("zed") == []


def test_a_button_leads_to_the_act_and_back(seated):
    call_austria(seated, 5)
    front = browser("otto").get("/")
    assert "no-store" in front["Cache-Control"]

    landed = Form(follow(front, "Join (−3 PP)")).send("confirm")

    assert seated.log()[0].title == "Austria answers Britain's call"
    assert "Awaiting you Nothing." in words(landed)


def test_a_turn_is_one_tap_away(game):
    declare(by_post(game))
    land_phase(game, place=1)

    turn = follow(browser(PLAYERS["france"]).get("/"), "Take my turn")

    assert "land turn" in turn.text
    assert awaited(PLAYERS["spain"]) == awaited("gm") == []


def test_a_deputy_who_has_answered_or_been_dropped_is_not_awaited(seated):
    call_austria(seated, 5)
    Api("otto").send(f"{seated.api}seats/austria/orders/", {"deputy": account("zed").username}, "put")

    question = follow(browser("zed").get("/"), "Join (−3 PP)")
    form = Form(question)
    form.action += f"?{question.request['QUERY_STRING']}"
    form.send()
    assert awaited("zed") == []

    seated.seat(austria="fran")
    assert "Tuesday" not in browser("zed").get("/").text


def test_a_deadline_can_pass_or_be_paused_and_an_archived_campaign_awaits_nobody(seated):
    call_austria(seated, 5)
    Deadline.objects.update(due_at=timezone.now() - timedelta(hours=1))
    assert "Overdue since" in browser("otto").get("/").text

    seated.do("clock.pause", reason="Holidays")
    assert [each["deadline"] for each in awaited("otto")] == [None]

    Api("gm").send(f"{seated.api}archive/", {"archived": True}, "put")
    assert awaited("otto") == []


def test_a_month_that_can_end_early_awaits_his_word(seated):
    seated.do(
        "clock.set", pace="months", zone="UTC", first=f"{timezone.now() + timedelta(days=7):%Y-%m-%d}T20:00", early=True
    )
    assert [each["kind"] for each in awaited("fran")] == ["ready"]

    Api("fran").send(f"{seated.api}seats/france/ready/", {"ready": True}, "put")
    assert awaited("fran") == []


def test_unread_letters_and_offers_await_only_their_reader(seated):
    Api("fran").send(f"{seated.api}letters/", {"from": "france", "to": ["austria"], "text": "Peace?"})
    seated.do(
        "deal.offer", power="france", to="austria", terms=[{"type": "peace.offer", "power": "france", "to": "austria"}]
    )

    front = browser("otto").get("/")

    assert "You have 1 unread letter." in front.text
    assert "informal peace" in follow(front, "Read the offer").text
    assert "Peace?" in follow(front, "Read the letters").text
    assert Api("otto").read("awaiting/").json()["unread"] == {str(seated.id): 1}
    assert awaited("fran") == awaited("gm") == []


def test_hundreds_of_campaigns_cost_no_more_queries_than_a_page_of_them(seated, start):
    def queries():
        client = browser("otto")
        with CaptureQueriesContext(connection) as made:
            client.get("/")
        return len(made)

    call_austria(seated, 5)
    quiet = start()
    copy(quiet, CAMPAIGNS_A_PAGE, "otto")
    few = queries()
    copy(quiet, 200, "otto")

    assert queries() == few <= 3 * CAMPAIGNS_A_PAGE + 10
    assert [each["campaign"] for each in awaited("otto")] == [seated.id]
    assert "1 to 12 of 213." in words(browser("otto").get("/"))


def test_the_pages_reach_every_campaign(game):
    game.do("alliance.offer", power="russia", to="austria")
    copy(game, CAMPAIGNS_A_PAGE + 1, "otto")
    api = Api("otto")

    first = api.read("awaiting/").json()
    second = api.get(first["next"]).json()

    assert len({each["campaign"] for each in first["results"] + second["results"]}) == CAMPAIGNS_A_PAGE + 1
    assert (second["next"], awaited("otto", page=3)) == (None, [])
    assert api.read("awaiting/", page="x").json()["field"] == "page"
    assert browser("otto").get("/?page=2").text.count("Russia offers Austria") == 1
    assert browser("otto").get("/?page=x&archived=9").status_code == 200
