import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.site import Site

PHONE, LAPTOP = {"width": 390, "height": 800}, {"width": 1280, "height": 800}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-proxy-server"]
PATIENCE = 60_000  # milliseconds: a busy machine is no fault
FORBIDDEN = "Forbidden by the content security policy:"
REPORT_VIOLATIONS = f"""document.addEventListener("securitypolicyviolation", (event) => console.error(
    "{FORBIDDEN}", event.effectiveDirective, event.blockedURI, event.sourceFile, event.lineNumber, location.href))"""

expect.set_options(timeout=PATIENCE)


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path)


@pytest.fixture(scope="package")
def chromium():
    """One for all of a worker's browser tests. It must end with them, since Django refuses queries while it runs."""
    quickest = os.environ.get("CHROMIUM", "chromium-headless-shell")
    names = (quickest, "chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if not program:
        pytest.skip("Install Chromium (`apt install chromium`, `brew install chromium`), or set CHROMIUM to its path.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture
def visitor(chromium):
    """Opens a browser for one person. The test fails if a page asks another host, or breaks a script or the policy."""
    faults = []

    def visitor(viewport=LAPTOP, **options):
        context = chromium.new_context(viewport=viewport, **options)
        context.add_init_script(REPORT_VIOLATIONS)
        context.on("console", lambda message: FORBIDDEN in message.text and faults.append(message.text))
        context.set_default_timeout(PATIENCE)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda sent: sent.url.startswith(("http://127.0.0.1", "data:")) or faults.append(sent.url))
        return page

    visitor.faults = faults
    yield visitor
    for context in chromium.contexts:
        context.close()
    assert faults == []


def go(control):
    """Clicks a link or a button, and waits until the page that it leads to has loaded.

    A bare click is over when that page's first bytes come. It is then half there, and Chromium may refuse a reload.
    """
    with control.page.expect_navigation():
        control.click()


def sign_up(page, link, name):
    page.goto(link)
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Password", exact=True).fill("a long password")
    page.get_by_label("The password again").fill("a long password")
    go(page.locator("button.primary"))


def unfold(page, name):
    """Opens whatever folds a due item's answer away on a phone."""
    folds = page.locator("#due details:not([open])", has=page.get_by_text(name, exact=True))
    while folds.count() and folds.first.locator("> summary").is_visible():
        folds.first.locator("> summary").click()


def press(page, name):
    unfold(page, name)
    go(page.get_by_role("button", name=name, exact=True))


def follow(page, name):
    """Opens the More menu if the link is only there."""
    unfold(page, name)
    link = page.get_by_role("link", name=name, exact=True)
    if not link.count() and page.locator(".more:not([open])").get_by_text(name, exact=True).count():
        page.locator(".more summary").click()
    go(link.first)


def tick(page, *labels):
    for label in labels:
        page.get_by_label(label, exact=True).and_(page.locator("input")).check()


def act_for(gm, power):
    """Chooses the power on the page for war or for peace, and waits until the choices are that power's."""
    gm.get_by_label("Power").select_option(label=power)
    expect(gm.get_by_label(power, exact=True).and_(gm.locator("input"))).to_have_count(0)


def confirm(page):
    press(page, "Preview")
    press(page, "Confirm")


def empty_dice(page):
    return page.locator("input.dice:not([value]), input.dice[value='']").first


def roll(page, *rolls):
    """Types each roll in the first box that is empty, and confirms."""
    for faces in rolls:
        empty_dice(page).fill(faces)
        press(page, "Use my dice")
    press(page, "Confirm")


def decline_the_estimates(gm):
    gm.get_by_text("The base game: options").click()
    gm.get_by_label("Start with our estimates").uncheck()


def paste_figures(gm, rows):
    follow(gm, "Check against your box")
    gm.get_by_text("Paste from a spreadsheet").click()
    gm.get_by_label("The rows").fill(rows)
    press(gm, "Save the pasted figures")


def start_campaign(served, visitor, *, nebo=False, estimates=True, **screens):
    """Answers the game master's console, and the page of a player for each power that is named."""
    gm, players = visitor(), []
    sign_up(gm, served.host_link, "gina")
    follow(gm, "Start a campaign")
    gm.get_by_label("Name of the campaign").fill("Tuesday night")
    gm.get_by_label("NEBO house rules").set_checked(nebo)
    if not estimates:
        decline_the_estimates(gm)
    press(gm, "Start the campaign")
    for power, screen in screens.items():
        follow(gm, "Seats")
        press(gm, f"Invite a player for {power}")
        players.append(visitor(screen))
        sign_up(players[-1], gm.get_by_label("The link", exact=True).input_value(), power.lower())
    follow(gm, "Console")
    return gm, players
