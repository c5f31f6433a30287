from io import BytesIO
from urllib.parse import urljoin

from PIL import Image

from tests.browser.conftest import PHONE


def test_chromium_reads_the_manifest_and_finds_each_icon_at_its_size(site, visitor):
    with site.serve() as served:
        page = visitor(PHONE)
        page.goto(served.url)
        report = page.context.new_cdp_session(page).send("Page.getAppManifest")
        manifest = page.request.get(report["url"]).json()
        icons = {urljoin(report["url"], icon["src"]): icon["sizes"] for icon in manifest["icons"]}
        icons[urljoin(served.url, page.locator("[rel=apple-touch-icon]").get_attribute("href"))] = "180x180"
        sizes = {url: "{}x{}".format(*Image.open(BytesIO(page.request.get(url).body())).size) for url in icons}

    assert report["errors"] == []
    assert (report["manifest"]["startUrl"], report["manifest"]["display"]) == (f"{served.url}/", "kStandalone")
    assert sizes == icons
    assert {"192x192", "512x512"} <= set(sizes.values())
    assert "maskable" in [icon.get("purpose") for icon in manifest["icons"]]
