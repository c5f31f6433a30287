"""The real command line and server."""

import json
import os
import re
import sqlite3
import subprocess
import sys
import tomllib
from contextlib import closing
from importlib import metadata
from itertools import takewhile
from types import SimpleNamespace
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from eia_campaign.hosting.addresses import checked_public_url, site_link
from eia_campaign.hosting.management.commands import serve
from tests.services import redis
from tests.site import ROOT, Site, installed_from_a_wheel


def get(url, **headers):
    try:
        with build_opener(ProxyHandler({})).open(Request(url, headers=headers)) as answer:
            return answer.status, answer.read().decode()
    except HTTPError as error:
        return error.code, error.read().decode()


def test_a_wheel_serves_the_site_with_no_checkout(tmp_path):
    site = installed_from_a_wheel(tmp_path, fresh=True)

    with site.serve("--demo") as served:
        assert served.url.startswith("http://127.0.0.1:")
        for path in ("/healthz", "/static/eia/base.css", "/variants/1796/leaders/", "/api/v1/docs/"):
            assert get(served.url + path)[0] == 200, path
        assert "Create my account" in get(served.host_link)[1]
        assert "DEBUG" not in get(f"{served.url}/nowhere/")[1]
        assert get(f"{served.url}/healthz", Host="elsewhere.example")[0] == 400


def test_the_command_line_makes_its_database_an_account_and_a_token_and_verifies(tmp_path):
    site = Site(tmp_path, fresh=True)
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


def pins():
    """Those that hold on this machine."""
    lines = (ROOT / "requirements.txt").read_text().splitlines()
    pinned = [Requirement(line) for line in lines if re.match(r"[\w.-]+==", line)]
    return {canonicalize_name(each.name): str(each.specifier)[2:] for each in pinned if applies(each)}


def applies(requirement, extra=""):
    return not requirement.marker or requirement.marker.evaluate({"extra": extra})


def declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    return [each for each in map(Requirement, project["dependencies"]) if applies(each)]


def test_the_requirements_pin_what_the_project_declares():
    for requirement in declared():
        assert pins()[canonicalize_name(requirement.name)] in requirement.specifier


def test_a_celery_worker_starts_with_only_what_a_plain_install_brings(tmp_path):
    needed = {}
    waiting = declared()
    while waiting:
        requirement = waiting.pop()
        package = metadata.distribution(requirement.name)
        for extra in {"", *requirement.extras} - needed.setdefault(package.name, set()):
            needed[package.name].add(extra)
            waiting += [each for each in map(Requirement, package.requires or ()) if applies(each, extra)]
    assert set(map(canonicalize_name, needed)) <= pins().keys()
    (tmp_path / "plain").mkdir()
    for package in map(metadata.distribution, needed):
        for top in {file.parts[0] for file in package.files} - {"..", "__pycache__"}:
            if not (tmp_path / "plain" / top).exists():
                (tmp_path / "plain" / top).symlink_to(package.locate_file(top))

    with redis() as broker:
        site = Site(tmp_path, REDIS_URL=broker.url, PYTHONPATH=os.pathsep.join([str(tmp_path / "plain"), str(ROOT)]))
        # -S keeps Python from seeing any other installed package.
        command = [sys.executable, "-S", "-m", "celery", "-A", "eia_campaign.celery", "worker", "--pool", "solo"]
        command += ["--without-mingle", "--loglevel", "INFO"]
        with subprocess.Popen(command, env=site.env, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as worker:
            said = list(takewhile(lambda line: " ready." not in line, worker.stderr))
            has_started = worker.poll() is None and "Traceback" not in "".join(said)
            worker.kill()
    assert has_started, "".join(said)


@pytest.mark.django_db
def test_the_migrations_match_the_models():
    call_command("makemigrations", "--check", "--dry-run")
