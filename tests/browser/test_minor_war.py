from playwright.sync_api import expect

from tests.browser.conftest import PHONE, confirm, follow, go, press, start_campaign, tick

SPANISH_ARMY = """Corps\tPlace\tInf\tCav
2\tTangier\t10\t1
3\tTangier\t10\t1
4\tFez\t10\t1"""
MOST_CHOICES = 60  # in one battle, however the dice fall


def fits_a_phone(page):
    return page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def go_home(page, power):
    page.goto(f"{page.url.partition('/campaigns/')[0]}/campaigns/1/powers/{power}/")


def settle_control(spain, turkey):
    follow(spain, "Declare war")
    spain.locator("summary", has_text="A neutral minor").click()
    tick(spain, "Morocco")
    confirm(spain)
    expect(spain.locator("#treaties")).to_contain_text("At war with Morocco.")

    turkey.reload()
    assert fits_a_phone(turkey)
    go(turkey.get_by_role("button", name="I want it"))  # the one tap that control costs a player
    expect(turkey.locator("#treaties")).to_contain_text("Plays Morocco against Spain.")


def place_the_armies(spain, turkey):
    follow(turkey, "Place it otherwise")
    turkey.get_by_label("The corps stands at").fill("Tangier")
    assert fits_a_phone(turkey)
    press(turkey, "Place the army")
    expect(turkey.locator("#due")).to_contain_text("Nothing.")

    follow(spain, "Forces")
    follow(spain, "Edit the sheet")
    spain.get_by_label("Paste pieces", exact=True).fill(SPANISH_ARMY)
    confirm(spain)


def fight_at_tangier(spain, turkey):
    follow(spain, "Battles")
    follow(spain, "Fight a battle")
    spain.get_by_label("Place").fill("Tangier")
    confirm(spain)
    expect(spain.get_by_role("region", name="The defender")).to_contain_text("Morocco")
    press(spain, "Fight on without me")
    press(spain, "Escalated Assault")
    turkey.reload()
    follow(turkey, "Go to the battle")
    press(turkey, "Fight on without me")
    press(turkey, "Escalated Counterattack")
    for choices in range(MOST_CHOICES):
        page = (spain, turkey)[choices % 2]
        page.reload()
        if " beats " in page.locator("h1").inner_text():
            break
        choice = page.locator(".battle-question button.primary")
        if choice.count():
            go(choice.first)
    expect(spain.locator("h1")).to_contain_text("Morocco")
    expect(spain.locator("#report")).to_contain_text("Round 1 at Tangier")


def take_fez(spain, turkey):
    follow(spain, "Battles")
    follow(spain, "Lay a siege")
    spain.get_by_label("Place").fill("Fez")
    confirm(spain)
    go_home(spain, "spain")
    press(spain, "Roll for a breach")
    follow(spain, "Battles")
    follow(spain, "The siege of Fez")
    expect(spain.locator("#inside")).to_contain_text("Morocco")
    press(spain, "Demand surrender")
    go_home(turkey, "turkey")
    press(turkey, "Accept")
    expect(turkey.locator(".flash")).to_contain_text("Fez surrenders to Spain")


def test_two_players_on_phones_play_spains_war_on_morocco_and_the_game_master_only_ends_the_months(site, visitor):
    with site.serve() as served:
        gm, (spain, turkey) = start_campaign(served, visitor, Spain=PHONE, Turkey=PHONE)
        settle_control(spain, turkey)
        place_the_armies(spain, turkey)
        fight_at_tangier(spain, turkey)
        take_fez(spain, turkey)

        gm.reload()
        press(gm, "End month")
        go_home(spain, "spain")
        press(spain, "Conquer Morocco")

        expect(spain.locator("#treaties")).to_contain_text("At peace.")
        follow(spain, "Money")
        expect(spain.locator("#minors")).to_contain_text("Morocco conquered")
        go_home(turkey, "turkey")
        expect(turkey.locator("#due")).to_contain_text("Nothing.")
        follow(turkey, "Forces")
        expect(turkey.locator("main")).to_contain_text("These forces are kept on paper")
        expect(turkey.locator("main")).not_to_contain_text("Morocco Corps")
