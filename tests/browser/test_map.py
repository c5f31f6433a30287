from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP, PHONE, confirm, follow, go, press, start_campaign
from tests.browser.test_every_page import faults_of
from tests.browser.test_refreshing import ask_now


def region(page, key):
    return page.locator(f"[data-region={key}]")


def colour(page, key):
    return region(page, key).locator(".wash").first.evaluate("wash => getComputedStyle(wash).fill")


def tap(page, key):
    """Clicks the middle of a region's box, which for a compact one is on its land."""
    box = region(page, key).bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def width_shown(page):
    return float(page.locator(".plate").get_attribute("viewBox").split()[2])


def test_a_conquest_and_a_cession_recolour_the_map_and_the_slider_shows_the_months_before(site, visitor):
    with site.serve() as served:
        gm, (france,) = start_campaign(served, visitor, France=PHONE)
        press(gm, "End month")
        follow(gm, "Map")
        before = {key: colour(gm, key) for key in ("switzerland", "bohemia")}
        french = colour(gm, "berry")
        assert french not in before.values()
        follow(france, "Map")
        france.get_by_role("link", name="Switzerland").click()
        go(france.get_by_role("link", name="Declare war on Switzerland"))
        press(france, "Confirm")
        follow(france, "Home")
        france.set_viewport_size(LAPTOP)  # on a phone, the home has no map
        expect(region(france, "bohemia")).to_have_attribute("data-controller", "austria")

        tap(gm, "switzerland")
        go(gm.get_by_role("link", name="Record its conquest"))
        gm.get_by_label("Power").select_option(label="France")
        confirm(gm)
        expect(gm.locator(".region")).to_contain_text("Conquered by France")
        tap(gm, "bohemia")
        go(gm.get_by_role("link", name="Record a change of hands"))
        gm.get_by_label("Fate").select_option("ceded")
        gm.get_by_label("To, or by").select_option(label="France")
        confirm(gm)
        assert [colour(gm, key) for key in before] == [french, french]
        ask_now(france)
        expect(region(france, "bohemia")).to_have_attribute("data-controller", "france")

        size = gm.viewport_size
        gm.set_viewport_size({"width": 1, "height": 1})
        gm.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
        gm.set_viewport_size(size)
        assert "NaN" not in gm.locator(".plate").get_attribute("viewBox")

        asked = []
        gm.on("request", lambda sent: asked.append(sent.url))
        gm.get_by_label("Month shown").press("Home")
        expect(gm.locator(".caption")).to_have_text("July 1796, as the month opened")
        assert {key: colour(gm, key) for key in before} == before
        expect(gm.get_by_role("link", name="SVG")).to_have_attribute(
            "href", "/campaigns/1/map/download.svg?month=1796-07"
        )
        gm.get_by_role("button", name="Play").click()
        expect(gm.locator(".caption")).to_have_text("August 1796, as it stands")
        assert [colour(gm, key) for key in before] == [french, french]
        assert not [url for url in asked if url.endswith(".svg")]
        assert faults_of(gm) == []

        gm.get_by_role("button", name="Zoom in").click()
        zoomed = width_shown(gm)
        console = gm.context.new_page()
        console.goto(f"{served.url}/campaigns/1/")
        press(console, "End month")
        gm.bring_to_front()
        ask_now(gm)
        expect(gm.locator(".caption")).to_have_text("September 1796, as it stands")
        assert width_shown(gm) == zoomed

        plain = visitor(java_script_enabled=False, storage_state=gm.context.storage_state())
        plain.goto(f"{served.url}/campaigns/1/map/")
        plain.get_by_label("Month", exact=True).select_option(label="July 1796")
        press(plain, "Show")
        with plain.expect_navigation():
            tap(plain, "bohemia")
        expect(plain.locator(".region")).to_contain_text(
            "In July 1796, as the month opened: A home province of Austria"
        )


def swipe(page, *fingers):
    """Moves each finger from one point to another."""
    touch = page.context.new_cdp_session(page)
    for step in range(9):
        points = [
            {"id": number, "x": x + (to_x - x) * step / 8, "y": y + (to_y - y) * step / 8}
            for number, (x, y, to_x, to_y) in enumerate(fingers)
        ]
        touch.send("Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": points})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_on_a_phone_the_map_pinches_and_pans_and_lets_the_page_scroll(site, visitor):
    with site.serve() as served:
        gm, _ = start_campaign(served, visitor)
        phone = visitor(PHONE, has_touch=True, is_mobile=True, storage_state=gm.context.storage_state())
        phone.goto(f"{gm.url}map/")
        vienna = phone.locator(".plate text", has_text="Vienna")
        expect(phone.get_by_role("button", name="Zoom in")).to_be_visible()
        expect(vienna).to_be_hidden()
        y = phone.locator(".plate").bounding_box()["y"] + 130

        swipe(phone, (185, y, 20, y), (210, y, 375, y))
        expect(vienna).to_be_visible()
        left = vienna.bounding_box()["x"]
        swipe(phone, (200, y, 260, y + 40))
        assert vienna.bounding_box()["x"] > left + 30
        assert (phone.evaluate("scrollY"), phone.locator(".region").count()) == (0, 0)

        phone.get_by_role("button", name="Show all Europe").click()
        expect(vienna).to_be_hidden()
        swipe(phone, (200, y + 80, 200, y - 100))
        expect(phone.locator(".brand")).not_to_be_in_viewport()
