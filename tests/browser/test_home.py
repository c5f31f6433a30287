"""A player's home and his bar, on a phone."""

import os
from datetime import date, timedelta

from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP, follow, sign_up
from tests.browser.test_every_page import faults_of
from tests.browser.test_large_text import tabs_off_the_screen

SCREEN = {"width": 390, "height": 844}
WORDY = "The Directory wishes to know, at great length, what is being done. " * 6
BAR = "parseFloat(getComputedStyle(document.body).paddingBottom)"


def crowd(gm):
    """Gives France more to do and more news than fit, all of it wordy."""
    gm.do("clock.set", pace="months", early=True, first=f"{date.today() + timedelta(days=20)}T21:00")
    gm.do("relation.set", power="france", other="spain", relation="alliance", reason="Old friends")
    gm.do("alliance.break", power="spain", **{"with": "france"})
    for power in ("prussia", "russia", "turkey"):
        gm.do("war.declare", power=power, on="france", override=WORDY)
    for _ in range(6):
        gm.do("note", power="france", text=WORDY)
    gm.do("peace.make", peace="unconditional", power="austria", **{"with": ["france"]})
    gm.do("round.declarations")
    gift = {"type": "gift", "from": "france", "to": "spain", "amount": 1}
    gm.do("deal.offer", power="spain", to="france", terms=[gift])


def test_a_crowded_home_is_two_screens_at_most_and_the_bar_keeps_out_of_the_way(site, visitor):
    with site.serve() as served:
        gm = site.account(served, "gina")
        name = "The long Tuesday campaign of the Friends of the Emperor"
        gm.send("campaigns/", {"name": name, "variant": "1796", "house_rules": ["nebo"], "start": "1815-12"})
        phone = visitor(SCREEN)
        sign_up(phone, gm.send("campaigns/1/seats/france/invitation/", {})["url"], "fran")
        crowd(gm)
        phone.goto(f"{served.url}/campaigns/1/powers/france/")
        if folder := os.environ.get("HOME_PICTURES"):
            phone.screenshot(path=f"{folder}/crowded.png", full_page=True)

        bar = phone.locator("#bottom-bar")
        box = bar.bounding_box()
        first_news = phone.locator(".news li").first
        assert phone.evaluate("document.documentElement.scrollHeight") <= 2 * SCREEN["height"]
        expect(phone.locator("#more-due")).to_be_visible()
        expect(phone.locator("#more-news")).to_be_visible()
        expect(phone.locator(".by").first).to_be_in_viewport()
        expect(first_news).to_contain_text("You lost your alliance with Spain")
        assert first_news.bounding_box()["y"] + first_news.bounding_box()["height"] <= box["y"]
        assert (round(box["y"] + box["height"]), round(box["height"])) == (SCREEN["height"], round(phone.evaluate(BAR)))

        gm.do("note", text="Something happens")
        seen = phone.locator("#routine").inner_text()
        phone.evaluate("dispatchEvent(new Event('online'))")
        expect(phone.locator("#routine")).not_to_have_text(seen)
        expect(first_news).to_contain_text("You lost your alliance with Spain")

        phone.emulate_media(media="print")
        expect(bar).to_be_hidden()
        phone.emulate_media(media="screen")
        phone.set_viewport_size(LAPTOP)
        assert phone.evaluate(BAR) == 0
        assert faults_of(phone) == []

        phone.set_viewport_size(SCREEN)
        follow(phone, "Write a note")
        phone.get_by_label("The note").focus()
        phone.set_viewport_size({"width": 390, "height": 420})  # a keyboard that shortens the page
        expect(bar).to_be_hidden()

        phone.set_viewport_size(SCREEN)
        phone.context.new_cdp_session(phone).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
        follow(phone, "Home")
        if folder:
            phone.screenshot(path=f"{folder}/large.png")
        assert tabs_off_the_screen(phone) == []
