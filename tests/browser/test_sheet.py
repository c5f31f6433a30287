from playwright.sync_api import expect

from tests.browser.conftest import PHONE, confirm, follow, go, press, start_campaign
from tests.browser.test_eighth_power import skip_to

TOWNS = ["Strasbourg", "Metz", "Lille", "Nice", "Turin", "Genoa", "Milan", "Paris", "Lyon", "Toulon"]


class Counted:
    """A player's hand, which counts what it does."""

    def __init__(self, page):
        self.page = page
        self.taps = 0
        self.fields = 0

    def tap(self, role, name):
        self.taps += 1
        go(self.page.get_by_role(role, name=name).first)

    def fill(self, label, text):
        self.fields += 1
        self.page.get_by_label(label, exact=True).fill(text)


def test_ten_corps_take_one_paste_a_garrison_one_field_and_an_arrival_two_taps(site, visitor):
    with site.serve() as served:
        gm, (france,) = start_campaign(served, visitor, estimates=False, France=PHONE)
        main = france.locator("main")
        home = france.url
        follow(france, "Forces")

        hand = Counted(france)
        hand.tap("link", "Edit the sheet")
        rows = [f"{number}\t{town}\t7\t1" for number, town in enumerate(TOWNS, 1)]
        hand.fill("Paste pieces", "\n".join(["Corps\tPlace\tInf\tCav", *rows]))
        confirm(france)
        assert hand.fields == 1
        expect(france.get_by_role("link", name="Transfer from")).to_have_count(10)
        expect(main).to_contain_text("France adds up")

        hand = Counted(france)
        hand.tap("link", "Transfer from II Corps at Metz")
        hand.fill("Factors", "2")
        hand.tap("button", "Garrison at Metz")
        assert (hand.fields, hand.taps) == (1, 2)
        expect(main).to_contain_text("Garrison 2 infantry")

        skip_to(gm, "September 1796")
        france.goto(home)
        follow(france, "Money")
        follow(france, "My quarter")
        follow(france, "Buy for France")
        france.get_by_label("Militia", exact=True).fill("2")
        press(france, "Save the purchases")
        skip_to(gm, "October 1796")
        france.goto(home)
        hand = Counted(france)
        expect(main).to_contain_text("France has 2 militia to place.")
        hand.tap("link", "Place them")
        hand.tap("button", "VIII Corps at Paris")
        assert (hand.fields, hand.taps) == (0, 2)
        expect(main).to_contain_text("VIII Corps at Paris takes 2 militia")

        follow(france, "Forces")
        expect(main).to_contain_text("France adds up")
        follow(france, "Edit the sheet")
        assert france.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
