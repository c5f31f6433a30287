"""Counters are moved on the board by touch, by mouse and by keyboard, and no place is ever typed."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP, PHONE, go, sign_up
from tests.browser.test_every_page import faults_of

KEYS_TO = {"piacenza": ["ArrowLeft"], "alessandria": ["ArrowLeft"], "verona": ["ArrowRight", "ArrowDown"]}


def open_board(page, served, campaign, tail="?at=piacenza"):
    page.goto(f"{served.url}/campaigns/{campaign}/board/{tail}")
    page.wait_for_selector("#board[data-ready]")


def stack(page, key):
    return page.locator(f"[data-stack='{key}'] .face")


def settle(page):
    expect(page.locator("#board-panel")).to_have_attribute("aria-busy", "false")


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def town(page, key):
    """The names are drawn afresh with each answer, so a town is found and measured in one step."""
    script = f"document.querySelector('[data-town={key}]')?.getBoundingClientRect().toJSON()"
    box = page.wait_for_function(f"() => {script}").json_value()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def by_touch(page, start, end):
    stack(page, f"france/{start}").tap()
    expect(page.locator("#board-fan")).to_contain_text("Tap a place")
    page.touchscreen.tap(*town(page, end))


def by_mouse(page, start, end):
    page.mouse.move(*middle(stack(page, f"france/{start}")))
    page.mouse.down()
    page.mouse.move(*town(page, end), steps=5)
    page.mouse.up()


def by_keyboard(page, start, end):
    page.locator(f"[data-stack='france/{start}']").focus()
    page.keyboard.press("Enter")
    for key in KEYS_TO[end]:
        page.keyboard.press(key)
    assert page.locator(".cursor").get_attribute("data-at") == end
    page.keyboard.press("Enter")


def stage(gm):
    """France is up in the land phase, with three corps in Lombardy and an Austrian one at Verona."""
    campaign = gm.send("campaigns/", {"name": "Lombardy", "variant": "1796"})["id"]
    for power, place, infantry in (("france", "Milan", 8), ("france", "Brescia", 9), ("france", "Parma", 7)):
        gm.do("piece.set", campaign, power=power, place=place, what="corps", factors={"infantry": infantry})
    gm.do("piece.set", campaign, power="austria", place="Verona", what="corps", factors={"infantry": 13})
    gm.do("forces.move", campaign, power="france", leaders=["bonaparte"], to="Brescia")
    return campaign


def seat(page, gm, campaign, power):
    sign_up(page, gm.send(f"campaigns/{campaign}/seats/{power}/invitation/", {})["url"], f"{power}{campaign}")
    return page


def take_a_turn(served, gm, france, austria, move):
    campaign = stage(gm)
    seat(france, gm, campaign, "france")
    seat(austria, gm, campaign, "austria")
    gm.do("turns.set", campaign, on=True)
    while gm.send(f"campaigns/{campaign}/state/")["phase"] != "land":
        gm.do("advance", campaign)
    gm.do("order.pick", campaign, power="france", phase="land", place=1)
    open_board(austria, served, campaign)
    open_board(france, served, campaign)

    for start, end in (("parma", "piacenza"), ("milan", "alessandria"), ("brescia", "verona")):
        move(france, start, end)
        expect(stack(france, f"france/{end}")).to_be_visible()
        settle(france)
        if end == "alessandria":
            france.get_by_label("for the garrison").fill("2")
            france.get_by_label("for the garrison").press("Enter")
            expect(france.locator("#board-panel")).to_contain_text("leaves 2")
    france.get_by_label("say how to feed 3 more").select_option(label="F/auto")
    expect(stack(austria, "france/brescia")).to_be_visible()
    go(france.get_by_role("button", name="Move and end my turn"))

    expect(stack(austria, "france/verona")).to_have_text("Fr")  # and no strength
    expect(stack(austria, "austria/verona")).to_contain_text("13")
    expect(stack(austria, "france/brescia")).to_have_count(0)
    expect(austria.locator(".march.shaft")).to_have_count(4)  # Bonaparte rode to Brescia before
    pieces = gm.send(f"campaigns/{campaign}/board/")["results"]
    french = {(each["kind"], each["at"]): each.get("factors") for each in pieces if each["power"] == "france"}
    assert french["garrison", "alessandria"] == {"infantry": 2}
    assert french["corps", "alessandria"] == {"infantry": 6}
    assert {("corps", "piacenza"), ("corps", "verona"), ("leader", "verona")} <= french.keys()
    return campaign


@pytest.mark.parametrize(("screen", "move"), [(PHONE, by_touch), (LAPTOP, by_mouse), (LAPTOP, by_keyboard)])
def test_three_stacks_move_and_a_battle_begins_before_the_opponents_eyes(site, visitor, screen, move):
    with site.serve() as served:
        austria = visitor()
        take_a_turn(served, site.account(served, "gina"), visitor(screen, has_touch=screen == PHONE), austria, move)

        go(austria.get_by_role("link", name="A battle is being fought at Verona").first)
        assert "/battles/" in austria.url


def test_a_stack_splits_a_move_is_undone_and_the_turns_page_keeps_in_step(site, visitor):
    with site.serve() as served:
        gm = site.account(served, "gina")
        campaign = stage(gm)
        france = seat(visitor(), gm, campaign, "france")
        open_board(france, served, campaign)
        form = france.context.new_page()
        form.goto(f"{served.url}/campaigns/{campaign}/do/orders.send/?power=france&phase=land")

        stack(france, "france/brescia").click()
        france.locator("#board-fan").get_by_role("button", name="Bonaparte").click()
        assert faults_of(france) == []
        france.mouse.click(*town(france, "alessandria"))
        expect(france.locator("[data-stack='france/brescia'] .face.leader")).to_be_visible()
        by_mouse(france, "alessandria", "turin")
        expect(stack(france, "france/turin")).to_be_visible()
        france.context.set_offline(True)
        france.get_by_role("button", name="Undo").click()
        expect(france.locator("#board-says")).to_contain_text("not saved")
        france.context.set_offline(False)
        france.get_by_role("button", name="Undo").click()
        expect(stack(france, "france/alessandria")).to_be_visible()

        form.evaluate("dispatchEvent(new Event('focus'))")
        expect(form.get_by_label("Corps at Brescia goes to")).to_have_value("Alessandria")
        form.get_by_label("Corps at Parma goes to").fill("Modena")
        expect(form.locator(".note").filter(has_text="Modena")).to_be_visible()
        france.evaluate("dispatchEvent(new Event('focus'))")
        expect(stack(france, "france/modena")).to_be_visible()

        by_mouse(france, "modena", "milan")  # onto another stack
        expect(stack(france, "france/milan")).to_contain_text("15")
        expect(france.locator("#board-fan")).to_be_hidden()

        france.get_by_label("Month shown").select_option(label="July 1796")
        expect(stack(france, "france/milan")).to_have_count(0)
        france.get_by_role("button", name="The step after").click()
        expect(stack(france, "france/milan")).to_contain_text("8")

        open_board(france, served, campaign, "screen/")
        expect(stack(france, "france/milan")).to_have_text("Fr")
        assert faults_of(france) == []
