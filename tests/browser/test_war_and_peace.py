from playwright.sync_api import expect

from tests.browser.conftest import PHONE, act_for, confirm, follow, start_campaign, tick


def test_the_pages_for_war_and_peace_foretell_what_each_choice_brings(site, visitor):
    with site.serve() as served:
        gm, (france,) = start_campaign(served, visitor, France=PHONE)
        france.reload()
        follow(france, "Declare war")
        expect(france.locator("#on-prussia-notes")).to_contain_text("France loses 3 PP.")
        tick(france, "Prussia")
        confirm(france)

        follow(gm, "Make peace")
        act_for(gm, "France")
        tick(gm, "Conditional surrender", "Austria", "Prussia")
        expect(gm.locator("#peace-conditional-notes")).to_contain_text("Prussia gains")
        expect(gm.locator("#peace-conditional-notes")).to_contain_text("Austria gains")
        confirm(gm)

        expect(gm.locator("main")).to_contain_text("France makes peace with Austria and Prussia: conditional surrender")
