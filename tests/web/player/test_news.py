"""What a player is told on coming back, and in what order."""

import html
import re
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext

from eia_campaign.accounts.models import Seat
from eia_campaign.web.player.news import digest
from eia_campaign.web.player.news.items import Weight
from eia_campaign.web.player.news.telling import Teller
from tests.driver import POWERS, Api, browser

REFRESH = {"X-Refresh": "1"}
OTTO = ("otto", "austria")
SUBSIDY = {"type": "subsidy", "from": "britain", "to": "austria", "amount": 5, "quarters": 2}


def section(game, name="fran", power="france", **headers):
    page = browser(name).get(f"{game.url}powers/{power}/", headers=headers).text
    return html.unescape(page.partition('id="latest"')[2].partition("</section>")[0])


def news(game, *who, **headers):
    """The items that the page calls new, in its order."""
    new = section(game, *who, **headers).partition("Since you last looked")[2]
    return re.findall(r'/(?:log|deals)/\d+/[^"]*">(.*?)</a>', new)


def wait(**time):
    Seat.objects.update(seen_at=F("seen_at") - timedelta(**time))


def leave(game, *who):
    section(game, *who)
    wait(days=1)


def told(game, after, name="fran", power="france"):
    return Api(name).read(f"{game.api}seats/{power}/news/", after=after).json()


def texts(game, after, *who):
    return [item["text"] for item in told(game, after, *who)["results"]]


def everyone_answers(game):
    round = str(game.do("round.declarations").seq)
    for power in POWERS:
        game.do("answer.declarations", round=round, power=power, on=[])
    game.do("round.open", round=round)


def test_after_three_months_away_the_lost_alliance_comes_first(seated):
    seated.ally("france", "spain")
    leave(seated)
    seated.declare("prussia", "france")
    seated.answer("spain", "france", join=False)
    for month in ("1796-08", "1796-09"):
        seated.to(month)
        everyone_answers(seated)
    seated.to("1796-10")
    assert sum("has answered" in entry.title for entry in seated.log()) >= 12

    assert news(seated)[:2] == [
        "You lost your alliance with Spain, which refused your call",
        "Prussia declared war on you",
    ]
    assert "has answered" not in section(seated)
    assert int(re.search(r"(\d+) routine entries", section(seated))[1]) >= 12


def test_news_stays_through_a_second_look_and_any_refresh_and_goes_with_the_next_visit(seated):
    leave(seated)
    seated.declare("prussia", "france")
    war = ["Prussia declared war on you"]
    assert news(seated) == war
    wait(minutes=1)
    assert news(seated) == war
    wait(hours=5)
    assert news(seated, **REFRESH) == war

    seated.ally("france", "spain")
    assert news(seated, **REFRESH) == [*war, "You and Spain became allies"]
    wait(days=1)
    assert news(seated) == ["You and Spain became allies"]  # nobody may have been there to see the refresh
    wait(days=1)
    assert news(seated) == []
    assert "Lately" in section(seated)


def test_neither_the_game_master_nor_a_program_marks_anything_as_seen(seated):
    leave(seated)
    seated.declare("prussia", "france")
    before = list(Seat.objects.order_by("power").values())

    assert "Prussia declared war on you" in section(seated, "gm")
    assert Api("fran").read(f"{seated.api}seats/france/news/").json()["results"][0]["month"] == "1796-07"
    assert list(Seat.objects.order_by("power").values()) == before


def test_what_was_taken_back_is_left_out_and_he_is_told_if_that_touched_him(seated):
    start = seated.seq
    seated.ally("france", "spain")
    allied = seated.seq
    seated.rewind(start)
    rewound = "The game was rewound to July 1796, and that touched you"

    assert texts(seated, start) == [rewound]
    assert told(seated, allied)["results"][0]["detail"].startswith("You lost your alliance with Spain.")
    assert texts(seated, start, "otto", "austria") == []

    start = seated.seq
    seated.reverse(seated.declare("prussia", "france").seq)
    assert texts(seated, start) == ["An entry that touched you was reversed"]


def test_later_news_of_one_thing_overtakes_the_earlier(seated):
    seated.ally("france", "spain")
    start = seated.seq
    seated.do("relation.set", power="france", other="spain", relation="peace", reason="A slip")
    seated.do("gift", from_="britain", to="france", amount=3)
    seated.ally("france", "spain")

    assert texts(seated, start) == [
        "You and Spain became allies",
        "Britain gave you $3",
        "You lost your alliance with Spain",
    ]


def test_losses_battles_and_notes_are_told_and_his_own_acts_come_last(seated):
    seated.do("minor.set", minor="bavaria", status="conquered", controller="france", reason="For the test")
    start = seated.seq
    seated.do("war.declare", by="fran", power="france", on="prussia")
    seated.do("minor.set", minor="bavaria", status="conquered", controller="austria", reason="For the test")
    seated.battle(("france", "bonaparte", [10]), ("austria", "wurmser", [10]))
    seated.do("note", power="france", text="Mind <b>Mantua</b>", private=True)
    seated.do("note", by="fran", power="france", text="To myself", private=True)
    seated.declare("turkey", "russia")

    items = texts(seated, start)
    assert items[:3] == [
        "You lost Bavaria to Austria",
        "Bonaparte (France) beats Wurmser (Austria) at Lodi",
        "A note from gm: Mind <b>Mantua</b>",
    ]
    assert items.index("Turkey declares war on Russia") < items.index("You declared war on Prussia")
    assert "You gained Bavaria from France" in texts(seated, start, "otto", "austria")
    assert "<b>Mantua" not in browser("fran").get(f"{seated.url}powers/france/").text
    assert "Mantua</b>" not in section(seated, "otto", "austria")


def test_an_offer_is_news_to_its_parties_and_not_even_counted_for_others(seated):
    leave(seated)
    wait(days=1)
    before = section(seated)
    start = seated.seq
    gift = {"type": "gift", "from": "britain", "to": "austria", "amount": 5}
    deal = seated.do("deal.offer", power="britain", to="austria", terms=[gift]).seq

    assert texts(seated, start, "otto", "austria") == ["Britain made you an offer"]
    assert section(seated) == before
    assert told(seated, start)["others"] == 0

    seated.do("deal.answer", power="austria", deal=str(deal), accept=True)
    assert texts(seated, start, "otto", "austria")[:2] == ["You struck a deal with Britain", "Britain gave you $5"]
    assert texts(seated, start) == []


def offer(game, *terms, by="gm", power="britain", to="austria", **more):
    return str(game.do("deal.offer", by=by, power=power, to=to, terms=list(terms), **more).seq)


def test_an_offer_is_news_until_it_is_answered_and_leads_to_its_page(seated):
    leave(seated, *OTTO)
    first = offer(seated, SUBSIDY)
    assert f'/deals/{first}/?power=austria">Britain made you an offer' in section(seated, *OTTO)

    counter = offer(seated, SUBSIDY, by="otto", power="austria", to="britain", replaces=first)
    assert news(seated, *OTTO) == []

    seated.do("deal.answer", power="britain", deal=counter, accept=False)
    offer(seated, SUBSIDY, until="1796-07")
    seated.to("1796-08")
    about_deals = [item["text"] for item in told(seated, 0, *OTTO)["results"] if item["deal"]]
    assert about_deals == ["Britain declined a deal with you", "An offer between you and Britain lapsed"]


def test_a_subsidy_is_told_once_and_a_broken_promise_is_put_to_its_maker(seated):
    promise = {"type": "promise", "power": "austria", "to": "britain", "text": "March", "by": "1796-09"}
    deal = offer(seated, SUBSIDY, promise)
    start = seated.do("deal.answer", by="otto", power="austria", deal=deal, accept=True).seq
    seated.to("1796-09")
    assert {"Britain's subsidy to you fell due", "Your promise to Britain fell due"} <= set(texts(seated, start, *OTTO))

    seated.do("gift", from_="britain", to="austria", amount=5)
    (key,) = (key for key, each in seated.state()["promises"].items() if each["power"] == "austria")
    seated.do("promise.answer", power="britain", promise=key, kept=False)
    assert [text for text in texts(seated, start, *OTTO) if "Britain" in text] == [
        "Your promise to Britain was marked as broken",
        "Britain paid you its subsidy, giving $5",
    ]


def test_an_offer_that_a_rewind_brings_back_comes_first_even_if_he_has_not_looked_since_he_made_it(seated):
    start = seated.seq
    deal = offer(seated, SUBSIDY, by="otto", power="austria", to="britain")
    seated.do("deal.answer", by="otto", power="austria", deal=deal, accept=False)
    seated.rewind(int(deal))

    assert texts(seated, start, *OTTO)[0] == "An offer between you and Britain stands again"
    assert texts(seated, start) == []


def test_a_battle_that_cost_him_points_weighs_as_a_loss(seated):
    start = seated.seq
    seated.battle(("france", "bonaparte", [10]), ("austria", "wurmser", [10]))

    weights = [told(seated, start, *who)["results"][0]["weight"] for who in (OTTO, ("fran", "france"))]
    assert weights == [Weight.LOSS, Weight.BATTLE]


def test_an_entry_from_before_facts_is_told_alike(seated):
    entry = seated.member().entry(seated.declare("prussia", "france").seq)
    bare = tuple(change.model_copy(update={"fact": None}) for change in entry.changes)
    member = seated.member("fran")
    teller = Teller(member.game.position(member.state), "france", "fran", seen=0)

    assert [item.text for item in teller.items(entry.model_copy(update={"changes": bare}))] == [
        "Prussia declared war on you"
    ]


def test_past_the_limit_of_reading_the_same_two_queries_find_the_lost_alliance(seated, monkeypatch):
    monkeypatch.setattr(digest, "MOST_READ", 3)
    seated.ally("france", "spain")
    start = seated.seq
    seated.do("alliance.break", power="spain", with_="france")

    def read():
        member = seated.member("fran")
        assert member.state
        with CaptureQueriesContext(connection) as made:
            return digest.digest_of(member, "france", "fran", start), len(made)

    digest.KEPT.clear()
    first, queries = read()
    seated.to("1798-07")
    last, later_queries = read()

    assert (queries, later_queries, read()[1]) == (2, 2, 0)
    assert first.items[0].text == last.items[0].text == "You lost your alliance with Spain, which broke it"
    assert (first.complete, last.complete) == (True, False)
    assert len({item.seq for item in last.items}) <= 3


def test_news_that_is_carried_on_from_the_last_look_is_what_a_fresh_server_would_tell(seated):
    steps = [
        lambda: seated.ally("france", "spain"),
        lambda: seated.declare("prussia", "france"),
        lambda: seated.adjust("france", money=3),
        lambda: seated.reverse(seated.seq),
        lambda: seated.to("1796-09"),
        lambda: seated.rewind(4),
        lambda: seated.do("note", power="france", text="Again"),
        lambda: seated.rewind(seated.seq - 2),
    ]
    digest.KEPT.clear()
    for step in steps:
        step()
        for reach in (4, digest.REACH):
            carried_on = digest.digest_of(seated.member("fran"), "france", "fran", 3, reach)
            kept = dict(digest.KEPT)
            digest.KEPT.clear()
            assert digest.digest_of(seated.member("fran"), "france", "fran", 3, reach) == carried_on
            digest.KEPT.update(kept)


@pytest.mark.parametrize("after", ["soon", "-1", "9" * 30, ""])
def test_a_bad_entry_number_is_named(seated, after):
    answer = Api("fran").read(f"{seated.api}seats/france/news/", after=after)

    assert answer.status_code == 400
    assert "number of an entry" in answer.text
