from playwright.sync_api import expect

from tests.browser.conftest import PHONE, confirm, follow, press, roll, start_campaign, tick


def test_bonaparte_is_promoted_mantua_falls_and_wurmser_is_disgraced(site, visitor):
    with site.serve() as served:
        gm, _ = start_campaign(served, visitor, nebo=True)
        follow(gm, "Record a battle")
        gm.get_by_label("Place").fill("Castiglione")
        for side, power, leader, corps in (
            ("Attacker", "France", "bonaparte", "12 11"),
            ("Defender", "Austria", "wurmser", "20, 5"),
        ):
            fields = gm.get_by_role("group", name=side, exact=True)
            fields.get_by_label("Power", exact=True).select_option(label=power)
            fields.get_by_label("Commander").select_option(leader)
            fields.get_by_label("Factors in each corps").fill(corps)
        gm.get_by_label("Winner").select_option("attacker")
        press(gm, "Preview")
        roll(gm, "3 4", "1 2")
        expect(gm.locator(".flash")).to_contain_text("France gains 2 PP")
        follow(gm, "Promote Bonaparte")
        press(gm, "Confirm")
        expect(gm.locator(".flash")).to_contain_text("becomes Bonaparte 5.5.4.B")

        follow(gm, "Battles")
        follow(gm, "Edit")
        gm.get_by_label("Spires").fill("2")
        gm.get_by_label("Fleches").fill("2")
        confirm(gm)
        follow(gm, "Assault")
        press(gm, "Confirm")
        for power, corps, unit, factors in (("France", "2", "Infantry", "21"), ("Austria", "0", "Militia", "2")):
            follow(gm, f"Enter {power}'s troops")
            gm.get_by_label("Number of corps").fill(corps)
            gm.get_by_label(unit, exact=True).fill(factors)
            press(gm, "Enter my troops")
        follow(gm, "Fight it now")
        roll(gm)
        follow(gm, "Fight it now")
        roll(gm, "6", "1")
        follow(gm, "End the battle")
        expect(gm.locator(".preview")).to_contain_text("The victor +1 PP: 1 in 3")
        roll(gm, "4")
        expect(gm.locator("main")).to_contain_text("No city is under siege")
        follow(gm, "France storms Mantua")
        expect(gm.locator(".log")).to_contain_text("The army breaks")

        follow(gm, "Console")
        press(gm, "End month")
        follow(gm, "Leaders")
        follow(gm, "Wurmser")
        expect(gm.locator("main")).to_contain_text("1.3.2.B, in disgrace")
        expect(gm.locator(".log")).to_contain_text("beats Wurmser (Austria) at Castiglione")


def test_two_players_fight_from_their_own_pages_with_sealed_tactics(site, visitor):
    with site.serve() as served:
        gm, (france, austria) = start_campaign(served, visitor, France=PHONE, Austria=PHONE)
        follow(austria, "Open the sheet")
        follow(austria, "Corps")
        austria.get_by_label("Counter").select_option("IV Corps")
        austria.get_by_label("Place").fill("Rivoli")
        austria.get_by_label("Infantry").fill("3")
        austria.get_by_label("Militia").fill("2")
        press(austria, "Save the piece")

        follow(france, "Battles")
        follow(france, "Fight a battle")
        france.get_by_label("Place").fill("Rivoli")
        france.get_by_label("Defender", exact=True).select_option(label="Austria")
        confirm(france)
        follow(france, "France")
        follow(france, "Enter France's troops")
        tick(france, "Bonaparte 5.5.3.C")
        france.get_by_label("Number of corps").fill("3")
        france.get_by_label("Infantry", exact=True).fill("45")
        press(france, "Enter my troops")
        follow(austria, "Austria")
        follow(austria, "Enter Austria's troops")
        press(austria, "Enter my troops")

        france.reload()
        follow(france, "Answer for France")
        france.get_by_label("Tactic").select_option(label="Escalated Assault")
        press(france, "Seal my tactic")
        for page in (austria, gm):
            page.reload()
            expect(page.locator("main")).to_contain_text("1 of 2 have answered")
            expect(page.locator("main")).not_to_contain_text("Escalated")
        expect(austria.locator("main")).not_to_contain_text("45 infantry")
        follow(austria, "Answer for Austria")
        austria.get_by_label("Tactic").select_option(label="Cordon")
        press(austria, "Seal my tactic")
        expect(austria.locator(".flash")).to_contain_text("Bonaparte has 45 infantry")

        # On table 5-1 at +1, whatever the server rolls destroys five factors.
        follow(austria, "Austria: ready to fight")
        press(austria, "Confirm")
        france.reload()
        follow(france, "France: ready to fight")
        press(france, "Let the server roll")
        follow(france, "End the battle")
        press(france, "Let the server roll")
        austria.reload()
        expect(austria.locator(".log")).to_contain_text("Bonaparte (France) beats Austria at Rivoli")
        expect(austria.locator(".totals")).to_contain_text("Neutral 1")
