from playwright.sync_api import expect

from tests.browser.conftest import PHONE, follow, go, press, start_campaign

ORDER = ("Austria", "France", "Britain", "Prussia", "Russia", "Spain", "Turkey")


def test_seven_set_ups_are_accepted_in_seven_clicks(site, visitor):
    with site.serve() as served:
        gm, (austria,) = start_campaign(served, visitor, Austria=PHONE)
        follow(gm, "Battles")
        follow(gm, "Set up the forces")
        press(gm, "Confirm")
        austria.reload()

        for power in ORDER:  # one click for each, and no other
            page = austria if power == "Austria" else gm
            item = page.locator("#due-setup")
            expect(item).to_contain_text(f"{power} sets up")
            go(item.get_by_role("button", name="Accept our proposal"))
            if page is austria:
                gm.reload()

        expect(gm.locator("#due-setup")).to_have_count(0)
        follow(austria, "Forces")
        expect(austria.locator("main")).to_contain_text("97 infantry")
        follow(gm, "Battles")
        expect(gm.get_by_role("link", name="Set up the forces")).to_have_count(0)
