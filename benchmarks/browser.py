"""The board's page in Chromium, with the processor slowed four times."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from math import cos, sin, tau
from statistics import median
from time import monotonic, sleep

from playwright.sync_api import Browser, CDPSession, Page, ViewportSize, sync_playwright

from benchmarks.tables import Row

SLOWED = 4
PHONE: ViewportSize = {"width": 390, "height": 800}
LAPTOP: ViewportSize = {"width": 1280, "height": 800}
VIEWS = {"as it opens": "", "close on Mainz": "?at=mainz"}
USABLE_WITHIN = 2  # seconds
LEAST_FRAMES = 50  # a second
PANNING = 3  # seconds
REACH = 100  # pixels, the radius of the circle that the map is dragged round
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-proxy-server"]

USABLE_AT = "performance.getEntriesByName('board-usable')[0].startTime"
COUNT_FRAMES = """() => {
    window.frameTimes = [];
    const tick = (now) => { frameTimes.push(now); requestAnimationFrame(tick); };
    requestAnimationFrame(tick);
}"""
# A drag that began on a counter would move the counter, and a touch snaps to one nearby.
# So this finds bare map near the middle.
BARE_POINT = """() => {
    const box = document.querySelector("#board-map").getBoundingClientRect();
    const x = box.left + box.width / 2;
    const y = (Math.max(box.top, 0) + Math.min(box.bottom, innerHeight)) / 2;
    const isBare = (x, y) => {
        const hit = document.elementFromPoint(x, y);
        return hit?.closest("#board-map") && !hit.closest("button, a, .leaflet-marker-icon");
    };
    const finger = [-24, -12, 0, 12, 24].flatMap((right, _, all) => all.map((down) => [right, down]));
    for (let turn = 0; turn < 800; turn++) {
        const point = [x + turn * Math.cos(turn) / 2, y + turn * Math.sin(turn) / 2];
        if (finger.every(([right, down]) => isBare(point[0] + right, point[1] + down))) return point;
    }
}"""
PANE = "document.querySelector('#board-map .leaflet-map-pane').style.transform"


def measure(address: str, cookie: str, visits: int) -> list[Row]:
    rows: list[Row] = []
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=_program(), args=QUIET)
        for viewport in (PHONE, LAPTOP):
            for view, query in VIEWS.items():
                seconds = []
                frames = []
                for _ in range(visits):
                    with _visit(chromium, viewport, address + query, cookie) as (page, session):
                        seconds.append(page.evaluate(USABLE_AT) / 1000)
                        frames.append(_frames_a_second(page, session, by_touch=viewport is PHONE))
                rows += _rows(f"at {viewport['width']} px, {view}", median(seconds), median(frames))
        chromium.close()
    return rows


def _rows(where: str, seconds: float, frames: float) -> list[Row]:
    return [
        (f"A usable board {where}", f"{seconds:.2f} s", f"{USABLE_WITHIN} s", seconds <= USABLE_WITHIN),
        (f"Panning {where}", f"{frames:.0f} frames a second", f"{LEAST_FRAMES} a second", frames >= LEAST_FRAMES),
    ]


def _program() -> str:
    names = (os.environ.get("CHROMIUM", "chromium-headless-shell"), "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None) or sys.exit(
        "Install Chromium, or set CHROMIUM to its path."
    )


@contextmanager
def _visit(chromium: Browser, viewport: ViewportSize, address: str, cookie: str) -> Iterator[tuple[Page, CDPSession]]:
    """Opens the board with an empty cache, and waits until it is usable."""
    name, _, value = cookie.partition("=")
    with chromium.new_context(viewport=viewport, has_touch=viewport is PHONE, is_mobile=viewport is PHONE) as context:
        context.add_cookies([{"name": name, "value": value, "domain": "127.0.0.1", "path": "/"}])
        page = context.new_page()
        session = context.new_cdp_session(page)
        session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
        page.goto(address)
        page.wait_for_selector("#board[data-ready]")
        yield page, session


def _frames_a_second(page: Page, session: CDPSession, *, by_touch: bool) -> float:
    """Drags the map round a circle, and counts the frames that the page's own thread gets through meanwhile."""

    def send(step: str, x: float, y: float) -> None:
        if by_touch:
            points = [] if step == "End" else [{"x": x, "y": y}]
            session.send("Input.dispatchTouchEvent", {"type": f"touch{step}", "touchPoints": points})
        else:
            type = {"Start": "mousePressed", "Move": "mouseMoved", "End": "mouseReleased"}[step]
            session.send("Input.dispatchMouseEvent", {"type": type, "x": x, "y": y, "button": "left", "clickCount": 1})

    page.locator("#board-map").scroll_into_view_if_needed()
    sleep(1)  # a player looks before he drags
    x, y = page.evaluate(BARE_POINT)
    at_rest = page.evaluate(PANE)
    send("Start", x, y)
    page.evaluate(COUNT_FRAMES)
    began = monotonic()
    while (passed := monotonic() - began) < PANNING:
        angle = tau * passed / 2
        send("Move", x + REACH * sin(angle), y + REACH * (cos(angle) - 1) / 2)
    times: list[float] = page.evaluate("frameTimes")
    if page.evaluate(PANE) == at_rest:
        sys.exit("The map did not move when it was dragged.")
    send("End", x, y)
    return 1000 * (len(times) - 1) / (times[-1] - times[0])
