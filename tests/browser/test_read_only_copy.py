import json

from playwright.sync_api import expect

from tests.browser.conftest import PHONE, follow, press, sign_up
from tests.formats.test_first_formats import EXPORT
from tests.site import Remote


def test_a_read_only_copy_is_imported_and_shows_no_way_to_a_command(site, visitor, tmp_path):
    with site.serve() as served:
        page = visitor(PHONE)
        sign_up(page, served.host_link, "gina")
        gina = Remote(served.url, site.run("token", "gina").stdout.splitlines()[-1])
        gina.send("campaigns/import/", EXPORT)
        gina.do("seat.assign", power="france", user="gina")
        gina.do("settings", game_master_sees_all=False)
        (tmp_path / "copy.json").write_text(json.dumps(gina.send("campaigns/1/export/")))

        follow(page, "Import one")
        page.get_by_label("The exported file").set_input_files(tmp_path / "copy.json")
        press(page, "Import it")
        expect(page.locator("main")).to_contain_text("not played on")
        for path in ("", "powers/france/", "powers/france/forces/", "quarter/", "politics/", "clock/", "log/3/"):
            assert page.goto(f"{served.url}/campaigns/2/{path}").ok
            expect(page.locator("a[href*='/do/']:visible, form[method=post]:visible")).to_have_count(0)
