"""A site installed from its wheel plays a first year with no figure typed in."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE, follow, go, press, sign_up
from tests.site import installed_from_a_wheel

ASKS_FOR_A_FIGURE = ("Income needs", "must first enter", "is unknown", "are unknown", "incomplete")


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with installed_from_a_wheel(tmp_path_factory.mktemp("wheel")).serve() as served:
        yield served


def begin(gm, variant, nebo):
    follow(gm, "EiA Campaign")
    follow(gm, "Start a campaign")
    gm.get_by_label("Name of the campaign").fill(variant)
    gm.get_by_role("radio", name=variant).check()
    gm.get_by_label("NEBO house rules").set_checked(nebo)
    press(gm, "Start the campaign")


def end_month(gm):
    press(gm, "End month")
    if gm.get_by_role("button", name="Let the server roll").count():
        press(gm, "Let the server roll")
    console = gm.locator("main").inner_text()
    assert [words for words in ASKS_FOR_A_FIGURE if words in console] == []


def spain_buys_with_the_counters(spain, nebo):
    spain.reload()
    follow(spain, "Plan the quarter")
    balance = spain.locator(".balance").first
    expect(balance).to_contain_text("16 manpower left")
    for _ in range(2):
        spain.get_by_role("button", name="More: Infantry").click()
    expect(balance).to_contain_text("12 manpower left")
    if nebo:
        expect(spain.get_by_label("Manipulation")).to_have_count(0)
    else:
        spain.get_by_label("Manipulation").select_option(label="+1 PP, pay $9")
    assert spain.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    press(spain, "Save my answer")
    expect(spain.locator(".flash")).to_contain_text("Spain is ready for the quarter")


def play_a_year(gm, spain, nebo):
    quarters = 0
    for _ in range(12):
        if gm.get_by_role("link", name="Answer for all").count():
            quarters += 1
            if quarters == 1:
                spain_buys_with_the_counters(spain, nebo)
            elif quarters == 2:
                spain.reload()
                press(spain, "Nothing to change")
            follow(gm, "Answer for all")
            press(gm, "Save for all")
        end_month(gm)
    assert quarters == 4


def check_every_sheet(gm):
    follow(gm, "Quarter")
    for quarter in range(1, 5):
        gm.get_by_label("Quarter", exact=True).select_option(index=quarter)
        go(gm.get_by_role("button", name="Show", exact=True))
        assert gm.locator(".sheet").count() >= 7
        expect(gm.locator(".sheets")).not_to_contain_text("?")
        expect(gm.locator(".sheets")).not_to_contain_text("differs from what was posted")
    expect(gm.get_by_role("region", name="Spain")).to_contain_text("Buying infantry: 2")


def test_1796_with_nebo_and_1805_each_play_twelve_months(served, visitor):
    gm = visitor()
    sign_up(gm, served.host_link, "gina")
    for variant, nebo, year_on in (
        ("The 1796 campaign", True, "July 1797"),
        ("The 1805 campaign", False, "January 1806"),
    ):
        begin(gm, variant, nebo)
        follow(gm, "Seats")
        press(gm, "Invite a player for Spain")
        spain = visitor(PHONE)
        sign_up(spain, gm.get_by_label("The link", exact=True).input_value(), f"spain-{year_on[-4:]}")
        follow(gm, "Console")

        play_a_year(gm, spain, nebo)
        expect(gm.locator("h1")).to_have_text(year_on)
        check_every_sheet(gm)
