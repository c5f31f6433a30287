from playwright.sync_api import expect

from tests.browser.conftest import PHONE, follow, press, sign_up


def test_from_the_first_run_link_to_wurmsers_departure(site, visitor):
    with site.serve() as served:
        gm, player = visitor(), visitor(PHONE, java_script_enabled=False)
        sign_up(gm, served.host_link, "gina")
        follow(gm, "Start a campaign")
        gm.get_by_label("Name of the campaign").fill("Tuesday night")
        press(gm, "Start the campaign")
        expect(gm.locator("h1")).to_have_text("July 1796")
        expect(gm.locator(".chart")).to_be_visible()

        follow(gm, "Invite your players")
        press(gm, "Invite a player for Austria")
        expect(gm.get_by_alt_text("The link as a QR code")).to_be_visible()
        sign_up(player, gm.get_by_label("The link", exact=True).input_value(), "otto")
        follow(player, "Forces")
        expect(player.locator("#leaders")).to_contain_text("Wurmser")

        follow(gm, "Console")
        for month in ("August", "September", "October", "November", "December"):
            press(gm, "End month")
            if month == "October":
                expect(gm.get_by_label("Spain's gold convoy")).to_be_visible()
                press(gm, "Let the server roll")
            expect(gm.locator("h1")).to_have_text(f"{month} 1796")
        press(gm, "End month")
        gm.get_by_label("Tribute from Damascus").fill("4")
        press(gm, "Use my dice")
        expect(gm.locator(".preview")).to_contain_text("Turkey collects $4")
        press(gm, "Confirm")
        follow(gm, "Skip ahead")
        gm.get_by_label("To the opening of").select_option(label="August 1797")
        press(gm, "Preview")
        press(gm, "Confirm")

        expect(gm.locator("h1")).to_have_text("August 1797")
        expect(gm.locator(".log")).to_contain_text("Wurmser of Austria is eliminated.")
        player.reload()
        expect(player.locator("#leaders")).to_contain_text("Kray")
        expect(player.locator("#leaders")).not_to_contain_text("Wurmser")
        follow(player, "Home")
        expect(player.locator(".news").first).to_contain_text("Your leader Wurmser is eliminated")
        expect(player.locator("main")).not_to_contain_text("Turkey collects $4")
