from playwright.sync_api import expect

from tests.browser.conftest import PHONE, act_for, confirm, follow, press, start_campaign, tick


def test_a_war_a_peace_and_a_council_that_ends_in_a_tie_break(site, visitor):
    with site.serve() as served:
        gm, (russia, spain) = start_campaign(served, visitor, nebo=True, Russia=PHONE, Spain=PHONE)
        follow(gm, "write the lists")
        press(gm, "Write the victory lists")
        for player, primary in ((russia, "Accept the surrender of France"), (spain, "Control at least 10 minors")):
            player.reload()
            follow(player, "Seal my envelope")
            for tier, text in (("Primary", primary), ("Secondary", "Never surrender"), ("Tertiary", "Control Malta")):
                player.get_by_label(tier).select_option(label=text)
            confirm(player)
            expect(player.locator("#envelope")).to_contain_text(primary)

        for allies in (("Prussia", "Russia"), ("Turkey", "Spain")):
            follow(gm, "Make an alliance")
            tick(gm, *allies)
            confirm(gm)
        follow(gm, "Declare war")
        act_for(gm, "Turkey")
        tick(gm, "Prussia")
        confirm(gm)
        spain.reload()
        expect(spain.locator("main")).not_to_contain_text("Refuse")  # the defender's allies come first
        russia.reload()
        expect(russia.locator("#due")).to_contain_text("Refuse (−7 PP)")
        follow(russia, "Join (0 PP)")
        press(russia, "Confirm")
        spain.reload()
        follow(spain, "Refuse (−6 PP)")
        press(spain, "Confirm")
        follow(gm, "Politics")
        expect(gm.locator(".relations")).to_contain_text("Russia and Turkey are at war")

        follow(gm, "Make peace")
        act_for(gm, "Turkey")
        tick(gm, "Russia", "Conditional surrender")
        confirm(gm)
        follow(gm, "A.2 No reparations")
        press(gm, "Confirm")
        russia.reload()
        expect(russia.locator("#due")).not_to_contain_text("B.3")
        follow(russia, "B.7 A border province or two minors")
        tick(russia, "Syria")
        confirm(russia)
        follow(russia, "B.5 Royal marriage")
        press(russia, "Confirm")
        gm.reload()
        expect(gm.locator(".relations")).to_contain_text("Russia and Turkey are under an enforced peace until February")

        follow(gm, "Council")
        follow(gm, "Call the Council")
        press(gm, "Confirm")
        russia.reload()
        follow(russia, "Answer for Russia")
        russia.get_by_label("Votes for").select_option(label="Spain")
        press(russia, "Seal my vote")
        follow(gm, "Open the round")
        tick(gm, "Count those who have not answered as “none”")
        confirm(gm)
        expect(gm.locator(".envelopes")).not_to_contain_text("Never surrender")
        for power in ("Russia", "Spain"):
            follow(gm, f"Open the envelope of {power}")
            press(gm, "Open the envelope")
            follow(gm, f"Judge {power}")
            expect(gm.get_by_label("The secondary condition is met")).to_be_checked()
            confirm(gm)
        follow(gm, "Close the Council")
        press(gm, "Confirm")

        expect(gm.locator(".winner")).to_have_text("Spain wins.")
        expect(gm.locator(".ranking tbody tr").nth(1)).to_contain_text("Russia the vote decides")
