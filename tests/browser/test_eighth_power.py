"""A variant with an eighth power is built through the workshop's pages alone, and played for a year."""

from playwright.sync_api import expect

from tests.browser.conftest import PHONE, confirm, follow, press, sign_up, tick
from tests.browser.test_workshop import fill, fits

PEACE = "Russia and Sweden are under an enforced peace, until October 1796 opens."


def pick(page, **fields):
    for label, choice in fields.items():
        page.get_by_label(label.replace("_", " "), exact=True).select_option(label=choice)


def open_form(gm, table, link):
    follow(gm, "Contents")
    follow(gm, table)
    follow(gm, link)


def save(gm):
    fits(gm)
    press(gm, "Save")
    expect(gm.locator(".bench tr:target")).to_be_visible()
    fits(gm)


def add_sweden(gm):
    open_form(gm, "Powers", "Add a power")
    fill(gm, Name="Sweden", Political_status="N5", Home_manpower_each_quarter="8")
    gm.get_by_label("Money at the start").fill("20")
    gm.get_by_label("Home income").fill("18")
    save(gm)
    open_form(gm, "Leaders", "Add a leader")
    fill(gm, Name="Stedingk", Ratings="3.3.2.B")
    pick(gm, Power="Sweden")
    save(gm)
    open_form(gm, "Corps", "Add corps")
    pick(gm, Whose="Sweden")
    fill(gm, Numbers="I-III", Size="10i/m-2c")
    save(gm)
    open_form(gm, "Set-up", "Add a line")
    pick(gm, Power="Sweden")
    fill(gm, Place="Stockholm", Forces="16i, 3c, 2 corps, 12 ships, 1 fleet", Leaders="Stedingk")
    save(gm)
    open_form(gm, "Enforced peaces", "Add an enforced peace")
    pick(gm, Power="Sweden", May_not_declare_war_on="Russia")
    fill(gm, War_may_be_declared_from="Oct 1796")
    save(gm)
    open_form(gm, "Prices for one power", "Add a price")
    pick(gm, Power="Sweden", Buys="Cavalry")
    gm.get_by_label("Money for each").fill("11")
    save(gm)


def start_earlier(gm):
    follow(gm, "Contents")
    follow(gm, "Name and dates")
    fill(gm, Name="The Northern Crown", First_month="April 1796")
    press(gm, "Save")
    follow(gm, "Check")
    expect(gm.locator("main")).to_contain_text("Nothing is wrong")
    expect(gm.locator("main")).to_contain_text("these begin only in July 1796: the foraging roll modifier")
    follow(gm, "Contents")
    follow(gm, "Name and dates")
    tick(gm, "Stretch the dated values to these dates")
    press(gm, "Save")
    follow(gm, "Check")
    expect(gm.locator("main")).not_to_contain_text("begin only in")


def skip_to(gm, month):
    follow(gm, "Console")
    follow(gm, "Skip ahead")
    gm.get_by_label("To the opening of").select_option(label=month)
    press(gm, "Preview")
    press(gm, "Let the server roll" if gm.get_by_role("button", name="Let the server roll").count() else "Confirm")
    expect(gm.locator("h1")).to_have_text(month)


def choose_russia(sweden):
    follow(sweden, "Home")
    follow(sweden, "Declare war")
    tick(sweden, "Russia")


def buy_cavalry(sweden):
    follow(sweden, "Home")
    follow(sweden, "Plan the quarter")
    cavalry = sweden.locator(".counters li", has_text="Cavalry")
    expect(cavalry).to_contain_text("$11 and 2 manpower")
    expect(cavalry).to_contain_text("Its own price The Northern Crown")
    sweden.get_by_label("Cavalry", exact=True).fill("2")
    sweden.get_by_label("Britain", exact=True).and_(sweden.locator("input")).uncheck()
    fits(sweden)
    press(sweden, "Save my answer")


def test_sweden_is_built_as_an_eighth_power_and_played_for_a_year(site, visitor):
    with site.serve() as served:
        gm = visitor(PHONE)
        sign_up(gm, served.host_link, "gina")
        follow(gm, "Rules")
        follow(gm, "Make your own variant or house rules in the workshop")
        press(gm, "Copy The 1796 campaign")
        add_sweden(gm)
        start_earlier(gm)
        follow(gm, "Contents")
        press(gm, "Publish")
        follow(gm, "Start a campaign")
        fill(gm, Name_of_the_campaign="Thursdays")
        press(gm, "Start the campaign")
        expect(gm.locator("h1")).to_have_text("April 1796")
        expect(gm.locator(".standings tbody tr")).to_have_count(8)

        follow(gm, "Seats")
        press(gm, "Invite a player for Sweden")
        sweden = visitor(PHONE)
        sign_up(sweden, gm.get_by_label("The link", exact=True).input_value(), "sven")
        follow(sweden, "Diplomacy")
        expect(sweden.locator("#treaties")).to_contain_text(PEACE)
        follow(sweden, "Forces")
        for own in ("Stedingk", "10i/m-2c", "16 infantry, 3 cavalry"):
            expect(sweden.locator("main")).to_contain_text(own)
        choose_russia(sweden)
        press(sweden, "Preview")
        expect(sweden.get_by_role("alert")).to_contain_text(PEACE)

        skip_to(gm, "June 1796")
        buy_cavalry(sweden)
        skip_to(gm, "October 1796")
        choose_russia(sweden)
        confirm(sweden)
        skip_to(gm, "April 1797")

        follow(sweden, "Home")
        expect(sweden.locator("main")).to_contain_text("At war with Russia")
        # Each of four quarters brings $18 and $1 of American trade, less $3 of upkeep. The cavalry cost $22.
        expect(sweden.locator(".totals")).to_contain_text(f"${20 + 4 * (18 + 1 - 3) - 22}")
        follow(sweden, "Forces")
        expect(sweden.locator("main")).to_contain_text("16 infantry, 5 cavalry")
