"""The deployment of docs/hosting.md. The test stands in for the proxy, by sending the headers that it would."""

import re
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

from tests.site import Site

PUBLIC = "https://eia.example.org"
DOCUMENTED = {"EIA_PUBLIC_URL": PUBLIC, "EIA_TRUSTED_PROXY": "127.0.0.1"}
PROXIED = {"Host": "eia.example.org", "X-Forwarded-For": "192.0.2.7", "X-Forwarded-Proto": "https"}


def ask(served, path, headers=None, form=None):
    """Follows no redirect."""
    with closing(HTTPConnection(urlsplit(served.url).netloc)) as connection:
        headers = (headers or {}) | ({"Content-Type": "application/x-www-form-urlencoded"} if form else {})
        connection.request("POST" if form else "GET", path, form and urlencode(form), headers)
        answer = connection.getresponse()
        answer.text = answer.read().decode()
        return answer


def cookies(answer):
    return {"Cookie": "; ".join(each.split(";")[0] for each in answer.headers.get_all("Set-Cookie"))}


def test_djangos_deployment_check_is_clean(tmp_path):
    checked = Site(tmp_path, **DOCUMENTED).run("check", "--deploy", "--fail-level", "DEBUG")

    assert (checked.stdout.strip(), checked.stderr) == ("System check identified no issues (0 silenced).", "")


def test_signing_in_works_through_the_proxy_and_plain_http_is_sent_there(tmp_path):
    site = Site(tmp_path, **DOCUMENTED)
    site.run("adduser", "gm", "--password", "pw")
    with site.serve() as served:
        page = ask(served, "/accounts/login/", PROXIED)
        token = re.search(r'csrfmiddlewaretoken" value="(\w+)', page.text)[1]
        form = {"username": "gm", "password": "pw", "csrfmiddlewaretoken": token}
        signed_in = ask(served, "/accounts/login/", PROXIED | cookies(page) | {"Origin": PUBLIC}, form)
        assert signed_in.headers["Location"] == "/"
        assert all("Secure" in each for each in signed_in.headers.get_all("Set-Cookie"))

        home = ask(served, "/", PROXIED | cookies(signed_in))
        assert (home.status, "Start a campaign" in home.text) == (200, True)
        assert home.headers["Strict-Transport-Security"] == "max-age=2592000; includeSubDomains; preload"
        assert ask(served, "/variants/").headers["Location"] == f"{PUBLIC}/variants/"
        assert ask(served, "/healthz").status == 200


def test_without_a_proxy_nothing_is_redirected_and_every_page_has_the_policy(tmp_path):
    with Site(tmp_path).serve() as served:
        for path, status in {"/accounts/login/": 200, "/admin/login/": 200, "/api/v1/docs/": 200, "/no/": 404}.items():
            answer = ask(served, path)
            policy = answer.headers["Content-Security-Policy"]
            assert (answer.status, answer.headers["Strict-Transport-Security"]) == (status, None)
            assert ("default-src 'self'" in policy, "unsafe" in policy) == (True, False)
