from playwright.sync_api import expect

from tests.browser.conftest import sign_up


def test_work_that_is_not_over_at_once_says_that_it_is_under_way(site, visitor):
    with site.serve() as served:
        gm = visitor()
        sign_up(gm, served.host_link, "gina")
        # An empty answer leaves the page where it is, as one that is still awaited does.
        gm.route("**/sample/", lambda route: route.fulfill(status=204))
        gm.get_by_role("button", name="Show me a sample").click()

        expect(gm.get_by_role("progressbar", name="Under way")).to_be_visible()
        expect(gm.locator("#under-way")).to_contain_text("Playing the sample")
