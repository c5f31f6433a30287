from datetime import date, timedelta

from playwright.sync_api import expect

from tests.browser.conftest import PHONE, follow, go, press, start_campaign


def write_note(gm, console, text):
    gm.goto(f"{console}do/note/")
    gm.get_by_label("The note").fill(text)
    go(gm.locator("button.primary"))
    expect(gm.locator(".flash")).to_contain_text(text)


def ask_now(page):
    page.evaluate("dispatchEvent(new Event('online'))")


def test_open_pages_gain_the_news_and_lose_nothing(site, visitor):
    with site.serve() as served:
        gm, (france,) = start_campaign(served, visitor, France=PHONE)
        console = gm.url
        follow(france, "Log")
        france.get_by_label("Power").select_option("spain")
        france.get_by_role("link", name="See a past month").focus()
        write_note(gm, console, "The post has come")
        expect(france.locator(".log")).to_contain_text("The post has come")
        expect(france.get_by_label("Power")).to_have_value("spain")
        expect(france.get_by_role("link", name="See a past month")).to_be_focused()

        follow(france, "Gazette")
        france.get_by_text("Copy as BBCode").click()
        place = france.get_by_text("Copy as BBCode").bounding_box()["y"]
        follow(gm, "Gazette")
        gm.get_by_text("Add your own words").click()
        gm.get_by_label("Your words").fill("Paris rejoices.")
        write_note(gm.context.new_page(), console, "Meanwhile")
        gm.bring_to_front()
        ask_now(gm)
        expect(gm.get_by_text("There is news.")).to_be_visible()
        press(gm, "Publish")
        expect(gm.locator(".editorial")).to_have_text("Paris rejoices.")
        ask_now(france)
        expect(france.locator(".editorial")).to_have_text("Paris rejoices.")
        expect(france.get_by_role("button", name="Copy")).to_be_visible()
        assert abs(france.get_by_text("Copy as BBCode").bounding_box()["y"] - place) < 2

        france.context.clear_cookies()
        ask_now(france)
        expect(france.get_by_text("You have been signed out.")).to_be_visible()
    ask_now(gm)
    expect(gm.get_by_text("The server is not answering")).to_be_visible()
    expect(gm.locator(".editorial")).to_have_text("Paris rejoices.")


def test_a_players_page_keeps_its_open_details_focus_scroll_and_chart(site, visitor):
    with site.serve() as served:
        gm, (france,) = start_campaign(served, visitor, nebo=True, France=PHONE | {"height": 200})  # the page is short
        value = france.locator("#coming-up")
        words = value.locator("summary").inner_text()
        value.locator("summary").click()
        value.evaluate("details => details.scrollIntoView()")
        place = value.bounding_box()["y"]
        assert france.evaluate("scrollY") > 0

        console = gm.url
        gm.goto(f"{console}do/clock.set/")  # it adds a section at the top of the page
        gm.get_by_label("the first deadline").fill(f"{date.today() + timedelta(days=7)}T20:00")
        press(gm, "Set the clock")
        expect(gm.locator("main")).to_contain_text("A month ends every")
        ask_now(france)

        expect(france.locator("#deadlines")).to_be_attached()
        assert france.locator("main details[open] > summary").all_inner_texts() == [words]
        expect(value.locator("summary")).to_be_focused()
        assert abs(value.bounding_box()["y"] - place) < 2

        follow(france, "Diplomacy")
        expect(france.locator(".chart")).to_be_visible()
        write_note(gm, console, "The post has come")
        with france.expect_response("**/chart/"):
            ask_now(france)
        expect(france.locator(".chart")).to_be_visible()


def test_a_link_keeps_the_focus_when_entries_come_above_it_and_a_message_stays(site, visitor):
    with site.serve() as served:
        gm, _ = start_campaign(served, visitor)
        console = gm.url
        write_note(gm, console, "First")
        link = gm.get_by_role("link", name="Entry 2", exact=True)
        link.focus()
        other_tab = gm.context.new_page()
        other_tab.goto(console)
        press(other_tab, "End month")
        gm.bring_to_front()
        ask_now(gm)

        expect(gm.locator("h1")).to_have_text("August 1796")
        expect(gm.locator("#dateline")).to_contain_text("August 1796")
        expect(link).to_be_focused()
        expect(gm.locator(".flash")).to_contain_text("First")


def test_typed_words_outlast_a_refresh_and_hold_back_a_page_with_no_place_for_them(site, visitor):
    with site.serve() as served:
        gm, _ = start_campaign(served, visitor)
        console = gm.url
        follow(gm, "Gazette")
        gm.get_by_text("Add your own words").click()
        gm.get_by_label("Your words").fill("Paris rejoices.")
        gm.get_by_label("Your words").blur()

        other_tab = gm.context.new_page()
        other_tab.goto(gm.url)
        other_tab.get_by_text("Add your own words").click()
        other_tab.get_by_label("Your words").fill("London mourns.")
        press(other_tab, "Publish")
        gm.bring_to_front()
        ask_now(gm)
        expect(gm.locator(".editorial")).to_have_text("London mourns.")
        expect(gm.get_by_label("Your words")).to_be_visible()
        expect(gm.get_by_label("Your words")).to_have_value("Paris rejoices.")

        other_tab.goto(console)
        press(other_tab, "End month")
        press(other_tab, "End month")
        gm.bring_to_front()
        ask_now(gm)
        expect(gm.get_by_text("There is news.")).to_be_visible()
        expect(gm.get_by_label("Your words")).to_have_value("Paris rejoices.")


def test_the_tabs_take_one_row_on_a_phone_and_the_menu_needs_no_script(site, visitor):
    with site.serve() as served:
        gm, _ = start_campaign(served, visitor)
        phone = visitor(PHONE, java_script_enabled=False, storage_state=gm.context.storage_state())
        phone.goto(gm.url)

        tabs = phone.locator(".tabs :is(a, summary):visible").all()
        assert len({tab.bounding_box()["y"] for tab in tabs}) == 1
        follow(phone, "Gazette")
        expect(phone.get_by_role("heading", name="The campaign opens")).to_be_visible()
