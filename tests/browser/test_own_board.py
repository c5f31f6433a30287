"""A game master pins a picture of his own board: by touch on a phone, then by mouse and keyboard on a laptop."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP, PHONE, follow, press, sign_up
from tests.browser.test_every_page import faults_of
from tests.web.board.own.pictures import SIZE, printed_at, quartered, saved

AREA_OF_TILES = """tiles => {
    const boxes = tiles.map(tile => tile.getBoundingClientRect());
    const [left, top] = ["left", "top"].map(side => Math.min(...boxes.map(box => box[side])));
    const [right, bottom] = ["right", "bottom"].map(side => Math.max(...boxes.map(box => box[side])));
    return [left, top, right - left, bottom - top];
}"""


def test_a_picture_is_pinned_by_touch_mouse_and_keyboard(site, visitor):
    with site.serve() as served:
        page = visitor(PHONE, has_touch=True)
        sign_up(page, served.host_link, "gina")
        follow(page, "Start a campaign")
        page.get_by_label("Name of the campaign").fill("Tuesday night")
        press(page, "Start the campaign")
        api = site.account(served, "gina")
        places = {place["id"]: place for place in api.send("campaigns/1/places/")["results"]}

        def stands(id):
            place = next(each for each in api.send("campaigns/1/own-board/")["places"] if each["id"] == id)
            return place["x"], place["y"]

        page.goto(f"{served.url}/campaigns/1/own-board/")
        file = {"name": "board.jpg", "mimeType": "image/jpeg", "buffer": saved(quartered())}
        page.get_by_label("A scan or photograph").set_input_files(file)
        press(page, "Upload")
        said = page.locator("#said")
        page.locator("#picture").scroll_into_view_if_needed()
        expect(page.locator(".leaflet-tile:not(.leaflet-tile-loaded)")).to_have_count(0)
        left, top, width, height = page.locator(".leaflet-tile").evaluate_all(AREA_OF_TILES)
        assert width / height == pytest.approx(SIZE[0] / SIZE[1], rel=0.01)
        for _ in range(3):
            town = places[page.get_by_label("Place", exact=True).input_value()]
            x, y = printed_at(town["lon"], town["lat"])
            left, top, width, height = page.locator(".leaflet-tile").evaluate_all(AREA_OF_TILES)
            page.touchscreen.tap(left + x * width / SIZE[0], top + y * height / SIZE[1])
            expect(said).to_have_text(f"{town['name']} is pinned.")
            assert stands(town["id"]) == pytest.approx((x, y), abs=8)
        expect(page.locator("#fitted")).to_be_visible()
        assert faults_of(page) == []

        page.set_viewport_size(LAPTOP)
        page.reload()
        page.get_by_label("Place", exact=True).select_option(label="Paris")
        x, y = stands("paris")
        page.locator("[data-place=paris]").hover()
        dot = page.locator("[data-place=paris]").bounding_box()
        page.mouse.down()
        page.mouse.move(dot["x"] + dot["width"] / 2 + 20, dot["y"] + dot["height"] / 2, steps=4)
        page.mouse.up()
        expect(said).to_have_text("Paris is pinned.")
        assert stands("paris")[0] > x + 20
        page.get_by_role("button", name="Undo").click()
        expect(said).to_have_text("Paris is unpinned.")
        assert stands("paris") == (x, y)

        page.get_by_label("Place", exact=True).select_option(label="Vienna")
        x, y = stands("vienna")
        page.locator("#picture").focus()
        for key in ("ArrowDown", "ArrowDown", "ArrowDown", "Enter"):
            page.keyboard.press(key)
        expect(said).to_have_text("Vienna is pinned.")
        assert stands("vienna")[0] == pytest.approx(x, abs=4)
        assert stands("vienna")[1] > y + 12
