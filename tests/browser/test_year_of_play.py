"""July 1796 to July 1797, as a new game master plays it. With YEAR_OF_PLAY_PICTURES set to a folder, it is pictured."""

import os
from datetime import date, timedelta
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.conftest import (
    PHONE,
    act_for,
    confirm,
    decline_the_estimates,
    empty_dice,
    follow,
    go,
    paste_figures,
    press,
    roll,
    sign_up,
    tick,
)

COMMON_JOBS = (
    "Record a battle", "Record a siege", "Record a naval battle", "Declare war", "Make peace", "Make an alliance",
    "Adjust a power", "Make a ruling", "Rewind to here", "Add an event", "Skip ahead", "Set the clock",
)  # fmt: skip


def picture(page, name):
    if folder := os.environ.get("YEAR_OF_PLAY_PICTURES"):
        page.screenshot(path=Path(folder) / f"{name}.png", full_page=True)
        (Path(folder) / f"{name}.txt").write_text(page.locator("main").inner_text())


def begin(gm, served, money):
    screens = []
    gm.on("framenavigated", lambda frame: screens.append(frame.url))
    sign_up(gm, served.host_link, "gina")
    follow(gm, "Start a campaign")
    gm.get_by_label("Name of the campaign").fill("The Italian campaign")
    for variant, options_show in (("The 1805 campaign", False), ("The 1796 campaign", True)):
        gm.get_by_role("radio", name=variant).check()
        assert gm.get_by_text("The 1796 campaign: options").is_visible() == options_show
    gm.get_by_label("NEBO house rules").check()
    tick(gm, money)
    decline_the_estimates(gm)
    picture(gm, "start")
    press(gm, "Start the campaign")
    expect(gm.locator("h1")).to_have_text("July 1796")
    assert len(screens) <= 5


def seat(gm, power, player):
    follow(gm, "Seats")
    press(gm, f"Invite a player for {power}")
    sign_up(player, gm.get_by_label("The link", exact=True).input_value(), power.lower())
    expect(player.locator("h1")).to_contain_text(power)
    follow(gm, "Console")
    return player


def end_months(gm, *opening):
    """One click for each."""
    for month in opening:
        press(gm, "End month")
        expect(gm.locator("h1")).to_have_text(month)


def end_the_year(gm):
    press(gm, "End month")
    roll(gm, "4")
    expect(gm.locator("h1")).to_have_text("January 1797")


def battle(gm, place, defender, winner):
    follow(gm, "Record a battle")
    gm.get_by_label("Place").fill(place)
    for side, power, leader in (("Attacker", "France", "bonaparte"), ("Defender", "Austria", defender)):
        fields = gm.get_by_role("group", name=side, exact=True)
        fields.get_by_label("Power", exact=True).select_option(label=power)
        fields.get_by_label("Commander").select_option(leader)
        fields.get_by_label("Factors in each corps").fill("12 11")
    gm.get_by_label("Winner").select_option(winner)
    press(gm, "Preview")
    picture(gm, "battle")
    while not gm.get_by_role("button", name="Confirm").count():
        dice = empty_dice(gm)
        dice.fill("3 4" if "2 dice" in dice.evaluate("input => input.labels[0].textContent") else "3")
        press(gm, "Use my dice")
    press(gm, "Confirm")
    expect(gm.locator(".flash")).to_contain_text(f"at {place}")


def a_mistake_is_put_right(gm):
    before = gm.locator(".standings").inner_text()
    battle(gm, "Bassano", "wurmser", "defender")
    assert gm.locator(".standings").inner_text() != before
    go(gm.get_by_role("link", name="Rewind to here").first)
    gm.get_by_label("Reason").fill("The winner was entered the wrong way round")
    confirm(gm)
    expect(gm.locator(".standings")).to_have_text(before, use_inner_text=True)
    expect(gm.locator(".struck")).to_contain_text("Bassano")
    battle(gm, "Bassano", "wurmser", "attacker")


def mantua_falls(gm):
    follow(gm, "Battles")
    follow(gm, "Record its end")
    gm.get_by_label("Fleches").fill("2")
    gm.get_by_label("Outcome").select_option(label="It surrendered")
    press(gm, "Preview")
    picture(gm, "siege")
    roll(gm, "4")
    expect(gm.locator("main")).to_contain_text("No city is under siege")
    follow(gm, "Console")


def turkey_surrenders(gm, russia):
    follow(gm, "Make peace")
    act_for(gm, "Turkey")
    tick(gm, "Russia", "Conditional surrender")
    confirm(gm)
    follow(gm, "A.2 No reparations")
    press(gm, "Confirm")
    russia.reload()
    picture(russia, "terms")
    follow(russia, "B.7 A border province or two minors")
    tick(russia, "Syria")
    confirm(russia)
    follow(russia, "B.5 Royal marriage")
    press(russia, "Confirm")
    follow(russia, "Diplomacy")
    expect(russia.locator("#treaties")).to_contain_text("enforced peace")
    follow(russia, "Home")
    gm.reload()


def within_two_clicks(gm):
    """The words of every link on the console, and on the pages that it shows a link to."""
    links = "links => links.map(link => [link.textContent.trim(), link.href, link.checkVisibility()])"
    first = gm.eval_on_selector_all("main a, .tabs a", links)
    found, console = {text for text, _, shown in first if shown}, gm.url
    gm.goto(next(url for text, url, shown in first if shown and text == "Everything else"))
    found |= {text for text, _, shown in gm.eval_on_selector_all("main a", links) if shown}
    gm.goto(console)
    return found


def test_a_year_at_the_table_with_forces_and_money_on_paper(site, visitor):
    with site.serve() as served:
        gm = visitor()
        begin(gm, served, "On paper")
        picture(gm, "table-console")
        turkey = seat(gm, "Turkey", visitor(PHONE))
        battle(gm, "Castiglione", "wurmser", "attacker")
        assert set(COMMON_JOBS) <= (jobs := within_two_clicks(gm))
        assert not {"Give money", "Post the quarter", "Check against your box"} & jobs

        end_months(gm, "August 1796")
        follow(gm, "Declare war")
        act_for(gm, "Russia")
        tick(gm, "Turkey")
        confirm(gm)
        end_months(gm, "September 1796")
        a_mistake_is_put_right(gm)
        end_months(gm, "October 1796", "November 1796", "December 1796")
        end_the_year(gm)
        turkey.reload()
        expect(turkey.locator("#latest")).to_contain_text("Turkey collects $4: tribute from Damascus")
        picture(turkey, "table-player")
        end_months(gm, "February 1797")
        mantua_falls(gm)
        end_months(gm, "March 1797", "April 1797")
        turkey_surrenders(gm, gm)
        end_months(gm, "May 1797", "June 1797", "July 1797")

        picture(gm, "table-end")
        expect(gm.locator(".standings")).not_to_contain_text("Money")
        turkey.reload()
        for unused in ("Treasury", "VP", "Give money", "Clock"):
            expect(turkey.get_by_text(unused, exact=True).and_(turkey.locator("a, dt"))).to_have_count(0)
        follow(turkey, "Money")
        follow(turkey, "My quarter")
        expect(turkey.locator("main")).to_contain_text("does its sums on paper")
        follow(gm, "Log")
        picture(gm, "table-log")


def switch_everything_on(gm, russia):
    paste_figures(gm, "Russia\t40\t20\nTurkey\t20\t10\nSyria\t2\t1")
    follow(gm, "write the lists")
    press(gm, "Write the victory lists")
    follow(gm, "Clock")
    follow(gm, "Set the clock")
    gm.get_by_label("By months: the first deadline").fill(f"{date.today() + timedelta(days=7)}T20:00")
    tick(gm, "Move on early when everyone is ready")
    picture(gm, "post-clock")
    press(gm, "Set the clock")
    expect(gm.locator("main")).to_contain_text("A month ends every")

    russia.reload()
    follow(russia, "Seal my envelope")
    for tier in ("Primary", "Secondary", "Tertiary"):
        russia.get_by_label(tier).select_option(index=1)
    confirm(russia)
    follow(russia, "Forces")
    follow(russia, "Corps")
    russia.get_by_label("Place").fill("Kiev")
    russia.get_by_label("Infantry").fill("8")
    press(russia, "Save the piece")
    expect(russia.locator("main")).to_contain_text("8 infantry")
    follow(gm, "Console")


def russia_declares_war_in_secret(gm, russia):
    follow(gm, "Ask for declarations")
    press(gm, "Confirm")
    follow(russia, "Home")
    picture(russia, "post-player")
    follow(russia, "Answer for Russia")
    tick(russia, "Turkey")
    press(russia, "Seal my declarations")
    expect(russia.locator(".flash")).to_contain_text("Russia has answered")
    gm.reload()
    expect(gm.locator("main")).not_to_contain_text("war on Turkey")
    picture(gm, "post-console")
    follow(gm, "Open the round")
    tick(gm, "Count those who have not answered as “none”")
    confirm(gm)
    follow(russia, "Gazette")
    expect(russia.locator("main")).to_contain_text("Russia declares war on Turkey")
    picture(russia, "post-gazette")


def test_a_year_by_post_with_everything_on_and_a_player_on_a_phone(site, visitor):
    with site.serve() as served:
        gm = visitor()
        begin(gm, served, "Here")
        russia = seat(gm, "Russia", visitor(PHONE))
        switch_everything_on(gm, russia)
        battle(gm, "Castiglione", "wurmser", "attacker")
        russia_declares_war_in_secret(gm, russia)
        end_months(gm, "August 1796", "September 1796")
        a_mistake_is_put_right(gm)

        follow(russia, "Money")
        follow(russia, "My quarter")
        follow(russia, "Buy for Russia")
        russia.get_by_label("Infantry", exact=True).fill("4")
        press(russia, "Save the purchases")
        expect(russia.locator(".flash")).to_contain_text("That leaves $34 and 12 manpower")
        picture(russia, "post-quarter")
        gm.reload()  # or End month would first say that the campaign has moved on
        end_months(gm, "October 1796", "November 1796", "December 1796")
        end_the_year(gm)
        end_months(gm, "February 1797")
        mantua_falls(gm)
        end_months(gm, "March 1797", "April 1797")
        follow(russia, "Home")
        turkey_surrenders(gm, russia)
        end_months(gm, "May 1797", "June 1797", "July 1797")

        picture(gm, "post-end")
        russia.reload()
        picture(russia, "post-player-end")
        assert russia.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        expect(russia.get_by_role("region", name="Deadlines")).to_contain_text("July 1797")
        go(russia.locator(".totals div", has_text="Treasury").get_by_role("link"))
        for quarter in ("September 1796", "December 1796", "March 1797", "June 1797"):
            expect(russia.locator("main")).to_contain_text(f"the quarter of {quarter}")
        follow(gm, "Log")
        picture(gm, "post-log")
