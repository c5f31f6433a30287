"""The bar's six places, and what awaits a player by when."""

import re

from tests.driver import browser


def bar(client, url):
    places = client.get(url).text.partition('id="bottom-bar"')[2].partition("</ul>")[0]
    return re.findall(r'href="/campaigns/\d+/([^"]*)"', places)


def places_of(power):
    own = f"powers/{power}/"
    return [own, "board/", f"{own}forces/", f"{own}money/", f"{own}diplomacy/", "letters/"]


def test_whoever_holds_a_seat_has_the_bar_and_it_leads_to_his_own_power(seated):
    fran, gm = browser("fran"), browser("gm")
    for path in (*places_of("france"), "log/", "do/note/", "powers/austria/totals/status/"):
        assert bar(fran, seated.url + path) == places_of("france"), path
    assert bar(gm, f"{seated.url}powers/france/") == []

    seated.seat(spain="gm")
    assert bar(gm, seated.url) == bar(gm, f"{seated.url}powers/france/") == places_of("spain")


def test_with_two_seats_the_bar_stays_with_the_one_last_opened_while_he_holds_it(seated):
    seated.seat(spain="fran")
    fran = browser("fran")
    assert bar(fran, f"{seated.url}log/") == places_of("france")
    assert bar(fran, f"{seated.url}powers/spain/") == places_of("spain")
    fran.get(f"{seated.url}powers/france/", headers={"X-Refresh": "1"})
    assert bar(fran, f"{seated.url}log/") == places_of("spain")

    seated.seat(spain="zed", turkey="fran")
    assert bar(fran, f"{seated.url}log/") == places_of("france")


def test_a_question_with_a_deadline_comes_first_and_says_by_when(seated):
    seated.ally("france", "spain")
    seated.do("alliance.offer", power="russia", to="france")
    seated.do("clock.set", pace="questions")
    seated.declare("prussia", "spain")

    first = browser("fran").get(f"{seated.url}powers/france/").text.split('<li id="due-')[1]
    assert first.startswith("call/")
    assert re.search(r'class="by">By \w+day \d+ \w+ \d{4}', first)
