from playwright.sync_api import expect

from tests.browser.conftest import PHONE, confirm, follow, press, sign_up


def test_a_game_of_holy_roman_empire_is_scored_on_a_phone(site, visitor):
    with site.serve() as served:
        page = visitor(PHONE)
        sign_up(page, served.host_link, "gina")
        follow(page, "Table aids for the club's other games")
        follow(page, "Start a game of Holy Roman Empire")
        page.get_by_label("Name of this game").fill("Friday")
        for box in page.get_by_role("checkbox").all():
            box.check()
        press(page, "Start the game")

        follow(page, "Name the Emperor")
        page.get_by_label("Power").select_option("Austria")
        confirm(page)
        follow(page, "King of the Romans")
        page.get_by_label("The vote was won in a Diet").check()
        confirm(page)
        follow(page, "Choose the ground")
        page.get_by_label("Attacker", exact=True).select_option("Sweden")
        page.get_by_label("Defender", exact=True).select_option("Austria")
        page.get_by_label("Pluses of the attacker's best leader").fill("2")
        press(page, "Preview")
        page.get_by_label("The ground").fill("3")
        press(page, "Use my dice")
        press(page, "Confirm")
        expect(page.get_by_role("status").first).to_contain_text("Sweden chooses the ground")
        follow(page, "End the turn")
        press(page, "Confirm")
        for power, points in (("Austria", 16), ("Spain", 18)):
            follow(page, "Score points")
            page.get_by_label("Power").select_option(power)
            page.get_by_label("Points").fill(str(points))
            confirm(page)
        follow(page, "End the game")
        press(page, "Confirm")

        expect(page.get_by_text("The game is over. Spain won.")).to_be_visible()
        expect(page.get_by_role("row", name="Austria 21")).to_be_visible()
        expect(page.get_by_role("row", name="Spain 23")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
