from playwright.sync_api import expect

from tests.browser.conftest import PHONE, confirm, follow, go, press, sign_up, tick


def fill(page, boxes):
    for label, value in boxes.items():
        page.get_by_label(label, exact=True).fill(str(value))


def enter_army(page, name, units, against, space):
    fill(page, {"Name": name, "Units": units, "Allied modifier": against})
    page.get_by_label("This turn").select_option("Attacked")
    page.get_by_label("It stands in").select_option(space)
    press(page, "Enter an army")


def roll(page, die):
    page.get_by_label("Withdrawal").fill(str(die))
    press(page, "Use my dice")
    press(page, "Confirm")


def test_a_turn_is_played_against_the_french_bot_on_a_phone(site, visitor):
    with site.serve() as served:
        page = visitor(PHONE)
        bot = page.get_by_role("region", name="The French bot")

        def go_on(name):
            go(bot.get_by_role("link", name=name, exact=True))

        sign_up(page, served.host_link, "gina")
        follow(page, "Table aids for the club's other games")
        follow(page, "Start a game of Congress of Vienna")
        page.get_by_label("Name of this game").fill("Alone")
        page.get_by_label("The French bot").check()
        press(page, "Start the game")
        follow(page, "Score points")
        page.get_by_label("Power").select_option("France")
        page.get_by_label("Points").fill("20")
        confirm(page)

        go_on("Spend French resources")
        fill(page, {"Units in the French Force Pool": 13, "Battles to come this turn": 2})
        tick(page, "France won French Recruitment", "The War of 1812 is being fought")
        confirm(page)
        expect(bot).to_contain_text("France recruits 4 units")
        expect(bot).to_contain_text("We lack that part of the printed chart")
        expect(page.get_by_role("row", name="France 17")).to_be_visible()

        go_on("Enter the Grande Armée")
        enter_army(page, "Grande Armée", 6, 14, "Saxony")
        follow(page, "Add an army")
        enter_army(page, "Italy", 2, 7, "Any other space")
        go_on("Place operations")
        tick(page, "Andrew Jackson is in the French hand")
        confirm(page)
        expect(bot).to_contain_text("becomes a US one")
        go_on("Place support markers")
        confirm(page)
        expect(bot).to_contain_text("Grande Armée gets 2 support markers, to defend Saxony")
        go_on("Move the Paris reserve")
        confirm(page)
        expect(bot).to_contain_text("Grande Armée gets 4 units from the reserve")

        go_on("Grande Armée: stand or withdraw")
        roll(page, 1)
        expect(bot).to_contain_text("Grande Armée stands and fights")
        go_on("Italy: stand or withdraw")
        roll(page, 4)
        expect(bot).to_contain_text("Italy withdraws")
        follow(page, "Add a French card")
        fill(page, {"Card": "Ney", "Grande Armée": 2})
        press(page, "Add a French card")
        go_on("Assign the cards")
        press(page, "Confirm")
        expect(bot).to_contain_text("Ney goes to Grande Armée")
        go_on("Grande Armée: fog of war")
        fill(page, {"The card drawn": "Blücher", "Its modifier, if the Allies can use it in this battle": 3})
        confirm(page)
        expect(bot).to_contain_text("France +18, the Allies +17")
        go_on("War of 1812: fog of war")
        fill(page, {"The card drawn": "Talleyrand"})
        confirm(page)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

        go_on("End the turn")
        press(page, "Confirm")
        expect(page.get_by_role("heading", name="Turn 2", exact=True)).to_be_visible()
        expect(page.get_by_role("row", name="Grande Armée 10 units in Saxony")).to_be_visible()
