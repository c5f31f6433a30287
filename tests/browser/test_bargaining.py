"""Britain and Austria bargain on their phones, while France looks on."""

from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP, PHONE, start_campaign
from tests.browser.test_every_page import faults_of
from tests.site import Remote

POWERS = ("britain", "austria", "france")
SECRETS = ("English gold", "guineas", "subsidy", "$12 ", "a deal with", "strike a", "counter-offer")


def by_touch(visitor):
    def open_browser(screen=LAPTOP):
        return visitor(screen, has_touch=screen == PHONE, is_mobile=screen == PHONE)

    return open_browser


def tap(where, name, role="button"):
    control = where.get_by_role(role, name=name).first
    with control.page.expect_navigation():
        control.tap()


def bar(page, name):
    tap(page.locator("#bottom-bar"), name, "link")


def write(page, text):
    page.locator("#reply textarea").fill(text)
    tap(page, "Send")


def faults_on_a_phone(page):
    faults = faults_of(page)
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme="light")
    return faults


def test_an_alliance_is_bought_with_a_subsidy_and_france_sees_only_the_public_acts(site, visitor):
    with site.serve() as served:
        _, players = start_campaign(served, by_touch(visitor), Britain=PHONE, Austria=PHONE, France=PHONE)
        britain, austria, france = players
        gm = Remote(served.url, site.run("token", "gina").stdout.splitlines()[-1])
        gm.do("relation.set", power="britain", other="austria", relation="peace", reason="They begin apart")

        bar(britain, "Diplomacy")
        tap(britain.locator("main"), "Austria", "link")
        tap(britain, "Write a letter", "link")
        write(britain, "Would English gold keep Vienna in the war?")
        bar(austria, "Letters")
        tap(austria.locator("main"), "English gold", "link")
        write(austria, "Name your guineas.")

        britain.reload()
        expect(britain.get_by_text("Name your guineas.")).to_be_visible()
        tap(britain, "Offer a deal", "link")
        tap(britain.get_by_role("region", name="We give"), "Money each quarter")
        britain.get_by_label("Dollars a quarter").fill("8")
        tap(britain, "An alliance")
        tap(britain, "Preview")
        faults = faults_on_a_phone(britain)
        tap(britain, "Send the offer")

        expect(austria.get_by_text("Britain pays Austria $8 a quarter for 4 quarters")).to_be_visible()
        tap(austria, "Britain's offer", "link")
        tap(austria, "Counter", "link")
        austria.get_by_label("Dollars a quarter").fill("12")
        tap(austria, "Preview")
        tap(austria, "Send the offer")

        bar(britain, "Home")
        tap(britain, "See the offer", "link")
        expect(britain.locator("#terms")).to_contain_text("Was: Britain pays Austria $8 a quarter")
        faults += faults_on_a_phone(britain)
        tap(britain, "Accept")
        expect(britain.locator("#carried-out")).to_contain_text("Austria and Britain strike a deal")

        gm.do("advance", to="1796-09")
        before = gm.send("campaigns/1/state/")["powers"]
        bar(britain, "Home")
        tap(britain, "Our deals", "link")
        faults += faults_on_a_phone(britain)
        bar(britain, "Home")
        tap(britain, "Pay $12")
        after = gm.send("campaigns/1/state/")["powers"]
        assert [after[power]["money"] - before[power]["money"] for power in POWERS] == [-12, 12, 0]
        bar(austria, "Home")
        expect(austria.locator("#latest")).to_contain_text("Britain paid you its subsidy")

        seen = ""
        for place in ("Home", "Money", "Letters", "Diplomacy"):
            bar(france, place)
            seen += france.locator("main").text_content()
        for path in ("log/", "powers/france/deals/", "powers/france/diplomacy/britain/", "gazette/", "calendar/"):
            assert france.goto(f"{served.url}/campaigns/1/{path}").status == 200
            seen += france.locator("main").text_content()

    assert "Britain and Austria become allies" in seen
    assert "Britain gives money to Austria" in seen
    assert [secret for secret in SECRETS if secret in seen] == []
    assert faults == []
