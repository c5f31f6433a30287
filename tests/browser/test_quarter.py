from playwright.sync_api import expect

from tests.browser.conftest import PHONE, confirm, follow, paste_figures, press, start_campaign


def skip_to(gm, month):
    follow(gm, "Console")
    follow(gm, "Skip ahead")
    gm.get_by_label("To the opening of").select_option(label=month)
    confirm(gm)


def test_a_whole_december(site, visitor):
    with site.serve() as served:
        gm, (turkey,) = start_campaign(served, visitor, estimates=False, Turkey=PHONE)
        paste_figures(gm, "Turkey\t20\t10\nSyria\t2\t1")
        skip_to(gm, "December 1796")

        turkey.reload()
        follow(turkey, "Money")
        follow(turkey, "My quarter")
        follow(turkey, "Buy for Turkey")
        turkey.get_by_label("Infantry", exact=True).fill("6")
        press(turkey, "Save the purchases")
        expect(turkey.locator("main")).to_contain_text("more manpower than there is")
        turkey.get_by_label("Infantry", exact=True).fill("4")
        press(turkey, "Save the purchases")
        expect(turkey.locator(".flash")).to_contain_text("That leaves $32 and 2 manpower")

        follow(gm, "Quarter")
        expect(gm.get_by_role("region", name="Turkey")).to_contain_text("Buying infantry: 4")
        follow(gm, "Post the quarter")
        press(gm, "Confirm")
        follow(gm, "Console")
        press(gm, "End month")
        gm.get_by_label("Tribute from Damascus").fill("5")
        press(gm, "Use my dice")
        press(gm, "Confirm")

        follow(turkey, "Home")
        expect(turkey.locator(".totals")).to_contain_text("$37")
        follow(turkey, "Forces")
        for month, infantry in (("February 1797", "30 infantry"), ("March 1797", "34 infantry")):
            skip_to(gm, month)
            turkey.reload()
            expect(turkey.locator("main")).to_contain_text(infantry)
