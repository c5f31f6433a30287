from playwright.sync_api import expect

from tests.browser.conftest import PHONE, follow, press, start_campaign


def add_fleet(player, campaign, power, ships, stance):
    player.goto(f"{campaign}do/piece.set/?power={power}&what=fleet")
    player.get_by_label("Place").fill("Brest")
    player.get_by_label("Stance").select_option(label=stance)
    player.get_by_label("Ships", exact=True).fill(ships)
    player.locator("button.primary").click()
    expect(player.locator(".flash")).to_contain_text(f"{ships} ships")


def test_two_players_on_phones_fight_at_sea_without_the_game_master(site, visitor):
    """Whatever the server rolls, 30 British ships sink from 3 to 8, and 9 French ships sink at most 2."""
    with site.serve() as served:
        gm, (britain, france) = start_campaign(served, visitor, Britain=PHONE, France=PHONE)
        campaign = gm.url[: gm.url.index("/campaigns/")] + "/campaigns/1/"
        add_fleet(britain, campaign, "britain", "30", "On blockade")
        add_fleet(france, campaign, "france", "5", "In port")
        add_fleet(france, campaign, "france", "4", "In port")

        france.goto(f"{campaign}do/forces.move/?power=france&at=Brest")
        for box in france.locator("input[name=pieces]").all():
            box.check()
        france.get_by_label("To", exact=True).fill("Bay of Biscay")
        press(france, "Move")

        follow(britain, "Home")
        expect(britain.locator("main")).to_contain_text("No roll is needed")
        press(britain, "Intercept")
        expect(britain.get_by_role("heading", level=1)).to_have_text("The battle at Brest")
        press(britain, "Britain: engage 1 fleet, 30 ships, die +1")

        follow(france, "Home")
        follow(france, "The battle")
        assert france.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        press(france, "France: engage 2 fleets, 9 ships, die −1")
        expect(france.get_by_role("heading", level=1)).to_have_text("Britain beats France at Brest")
        press(france, "Lose the cheapest")
        press(france, "France: retreat to Brest")

        follow(britain, "Battles")
        follow(britain, "Britain beats France at Brest")
        expect(britain.locator(".log")).to_contain_text("Britain gains 2 PP")
        expect(britain.locator(".log")).to_contain_text("The fleets of France retreat from Brest")
