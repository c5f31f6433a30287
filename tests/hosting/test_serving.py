"""The real command line and server."""

import json
import os
import re
import sqlite3
import subprocess
import sys
import tomllib
import zipfile
from contextlib import closing
from types import SimpleNamespace
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from eia_campaign.console.management.commands import serve
from eia_campaign.hosting.addresses import checked_public_url, site_link
from tests.site import ROOT, Site


def get(url, **headers):
    try:
        with build_opener(ProxyHandler({})).open(Request(url, headers=headers)) as answer:
            return answer.status, answer.read().decode()
    except HTTPError as error:
        return error.code, error.read().decode()


def test_a_wheel_serves_the_site_with_no_checkout(tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "installed")
    program = "import eia_campaign.cli as cli; assert 'installed' in cli.__file__; cli.main()"
    site = Site(tmp_path, (sys.executable, "-c", program), PYTHONPATH=str(tmp_path / "installed"))

    with site.serve("--demo") as served:
        assert served.url.startswith("http://127.0.0.1:")
        for path in ("/healthz", "/static/eia/base.css", "/variants/1796/leaders/", "/api/v1/docs/"):
            assert get(served.url + path)[0] == 200, path
        assert "Create my account" in get(served.host_link)[1]
        assert "DEBUG" not in get(f"{served.url}/nowhere/")[1]
        assert get(f"{served.url}/healthz", Host="elsewhere.example")[0] == 400


def test_the_command_line_makes_its_database_an_account_and_a_token_and_verifies(tmp_path):
    site = Site(tmp_path)
    assert site.run("adduser", "ann", "--password", "pw", "--host").returncode == 0
    assert site.run("adduser", "Ann", "--password", "pw").returncode == 1
    key = (tmp_path / "data" / "secret-key").read_text()
    token = site.run("token", "ann").stdout.splitlines()[-1]

    with site.serve("--demo", "--public-url", "https://eia.example.org") as served:
        assert served.host_link is None
        status, body = get(f"{served.url}/api/v1/campaigns/", Authorization=f"Token {token}", Host="eia.example.org")
        assert (status, [each["game"] for each in json.loads(body)["results"]].count("eia")) == (200, 1)
    assert site.run("resetlink", "ann").stdout.startswith("https://eia.example.org/accounts/reset/")
    assert (tmp_path / "data" / "secret-key").read_text() == key
    assert os.name == "nt" or (tmp_path / "data").stat().st_mode & 0o077 == 0

    assert site.run("verify").returncode == 0
    with closing(sqlite3.connect(tmp_path / "data" / "eia.sqlite3")) as database, database:
        database.execute("update ledger_entry set reason = 'Forged' where seq = 2")
    assert site.run("verify").returncode == 1


def test_sharing_puts_the_networks_address_into_links(settings, monkeypatch):
    def adapter(name, address):
        return SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=address)])

    adapters = [adapter("lo", "127.0.0.1"), adapter("docker0", "192.168.9.1"), adapter("wlan0", "192.0.2.7")]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    monkeypatch.setattr(serve, "settings", settings)  # which puts everything back afterwards

    assert serve.Command().adopt_addresses("0.0.0.0", 8000, "") == "http://127.0.0.1:8000"
    assert site_link("/join/x/") == "http://192.0.2.7:8000/join/x/"
    assert "192.0.2.7" in settings.ALLOWED_HOSTS


@pytest.mark.parametrize("url", ["eia.example.org", "ftp://example.org", "https://example.org/eia", "http://x:y"])
def test_a_public_address_that_cannot_work_is_refused(url):
    with pytest.raises(ImproperlyConfigured, match="must look like"):
        checked_public_url(url)


def test_the_requirements_pin_what_the_project_declares():
    pins = dict(re.findall(r"^([\w.-]+)==(\S+)", (ROOT / "requirements.txt").read_text(), re.MULTILINE))
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]

    for requirement in map(Requirement, declared):
        assert pins[canonicalize_name(requirement.name)] in requirement.specifier


@pytest.mark.django_db
def test_the_migrations_match_the_models():
    call_command("makemigrations", "--check", "--dry-run")
