from playwright.sync_api import expect

from tests.browser.conftest import PHONE, go, press, start_campaign, tick
from tests.browser.test_every_page import faults_of


def look_for_news(page):
    page.evaluate("dispatchEvent(new Event('online'))")


def test_letters_arrive_in_an_open_thread_while_its_reader_types(site, visitor):
    with site.serve() as served:
        _, (spain, austria) = start_campaign(served, visitor, Spain=PHONE, Austria=PHONE)
        bar = austria.locator("#bottom-bar")
        go(spain.locator("#bottom-bar").get_by_role("link", name="Letters"))
        go(spain.get_by_role("link", name="Write a letter"))
        tick(spain, "Austria")
        spain.get_by_label("Your letter").fill("Will you march?\n" * 40)
        press(spain, "Send")

        look_for_news(austria)
        go(bar.get_by_role("link", name="Letters 1 unread"))
        go(austria.get_by_role("link", name="Will you march?"))
        box = austria.get_by_label("Your letter")
        expect(box).to_be_in_viewport(ratio=1)
        box.press_sequentially("For how mu")
        austria.evaluate("scrollTo(0, document.body.scrollHeight)")
        spain.get_by_label("Your letter").fill("We would pay.")
        press(spain, "Send")
        look_for_news(austria)

        expect(austria.get_by_text("We would pay.")).to_be_in_viewport()
        expect(bar.locator(".count")).to_have_count(0)
        austria.keyboard.type("ch?")
        with austria.expect_navigation():
            austria.keyboard.press("Control+Enter")
        look_for_news(spain)
        expect(spain.locator(".letter").last).to_contain_text("For how much?")
        assert faults_of(austria) == []
