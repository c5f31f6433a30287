from playwright.sync_api import expect

from tests.browser.conftest import PHONE, follow, press, sign_up

LEADERS = """Power\tName\tRatings\tArrival\tElimination
Sweden\tGustav III\t2.2.3.A\tAt Start\tMarch 1792
Sweden\tStedingk\t3-3-2-C\t1789 June\tnever
Russia\tSuvorov\t5.4.5.B\tAt Start\tMay 1800
"""


def fill(page, **fields):
    for label, text in fields.items():
        page.get_by_label(label.replace("_", " "), exact=True).first.fill(text)


def fits(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], page.url


def test_an_eight_power_variant_is_built_on_a_phone_published_and_played_for_a_year(site, visitor):
    with site.serve() as served:
        gm = visitor(PHONE)
        sign_up(gm, served.host_link, "gina")
        follow(gm, "Rules")
        follow(gm, "Make your own variant or house rules in the workshop")
        follow(gm, "A new variant")
        fill(gm, Name="Revolution", First_month="January 1789", Last_month="Dec 1799")
        press(gm, "Start the draft")

        follow(gm, "Powers")
        follow(gm, "Add a power")
        fill(gm, Name="Sweden", Political_status="N5")
        press(gm, "Save")
        expect(gm.locator(".bench tbody tr")).to_have_count(8)
        fits(gm)

        follow(gm, "Contents")
        follow(gm, "Leaders")
        follow(gm, "Paste or upload a table")
        fill(gm, Paste_the_table=LEADERS)
        press(gm, "Read it")
        press(gm, "Save to the draft")
        expect(gm.locator(".bench")).to_contain_text("3.3.2.C")
        fits(gm)

        follow(gm, "Contents")
        follow(gm, "Rules of our own")
        follow(gm, "Add a table or an event")
        fill(gm, Name="The Riksdag")
        gm.get_by_label("For whom").select_option(label="Each power")
        gm.get_by_label("Sweden", exact=True).first.check()
        gm.get_by_text("Only on certain dates").click()
        gm.get_by_label("October", exact=True).check()
        for row, (low, high, text, points) in enumerate((("1", "3", "Uproar", "-2"), ("4", "6", "Acclaim", "2"))):
            result = gm.get_by_role("group", name=f"Result {row + 1}", exact=True)
            fill(result, Total_from=low, Up_to=high, What_happens=text, Political_points=points)
        press(gm, "Save the rule")

        follow(gm, "Contents")
        fits(gm)
        press(gm, "Publish")
        expect(gm.locator("h1")).to_have_text("Revolution, version 1")
        follow(gm, "Start a campaign")
        fill(gm, Name_of_the_campaign="Thursdays")
        gm.get_by_role("radio", name="Revolution").check()
        press(gm, "Start the campaign")
        expect(gm.locator("h1")).to_have_text("January 1789")
        expect(gm.locator(".standings tbody tr")).to_have_count(8)

        follow(gm, "Skip ahead")
        gm.get_by_label("To the opening of").select_option(label="January 1790")
        press(gm, "Preview")
        press(gm, "Let the server roll")
        expect(gm.locator("h1")).to_have_text("January 1790")
        follow(gm, "Log")
        expect(gm.locator(".log")).to_contain_text("Stedingk")
        fired = gm.locator(".entry", has_text="The Riksdag")
        expect(fired).to_have_count(1)
        expect(fired).to_contain_text("October 1789")
        die = int(fired.locator(".die").inner_text())
        expect(fired).to_contain_text("Uproar" if die <= 3 else "Acclaim")
        expect(fired).to_contain_text("Sweden loses 2 PP" if die <= 3 else "Sweden gains 2 PP")
