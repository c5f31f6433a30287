from playwright.sync_api import expect

from tests.browser.conftest import sign_up


def test_the_apis_docs_and_the_admin_work_under_the_policy(site, visitor):
    with site.serve("--demo") as served:
        host = visitor()
        sign_up(host, served.host_link, "gina")
        for path in ("", "accounts/user/", "accounts/user/1/change/", "ledger/entry/", "variants/layer/1/change/"):
            assert host.goto(f"{served.url}/admin/{path}").ok, path

        host.goto(f"{served.url}/api/v1/docs/")
        host.get_by_role("button", name="Authorize", exact=True).click()
        host.locator(".auth-container input").fill("Token " + site.run("token", "gina").stdout.splitlines()[-1])
        host.locator(".auth-btn-wrapper .authorize").click()
        host.locator(".auth-btn-wrapper .btn-done").click()
        host.get_by_text("The campaigns that you run").or_(host.locator("[id$=campaigns_list]")).first.click()
        host.get_by_role("button", name="Try it out", exact=True).click()
        host.get_by_role("button", name="Execute", exact=True).click()
        expect(host.locator(".live-responses-table")).to_contain_text("1801-03")


def test_markup_that_slips_into_a_page_does_nothing_and_is_noticed(site, visitor):
    with site.serve() as served:
        page = visitor()
        page.goto(served.url)
        with page.expect_console_message(lambda message: "script-src" in message.text and "Forbidden" in message.text):
            page.evaluate("document.body.insertAdjacentHTML('beforeend', `<img src='data:,' onerror='ran = 1'>`)")

        assert page.evaluate("window.ran") is None
        assert "script-src" in visitor.faults.pop()
