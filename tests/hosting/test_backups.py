import json
import os
import sqlite3
import sys
import threading
import zipfile
from contextlib import closing
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from eia_campaign.accounts.models import User
from eia_campaign.hosting.backups import taking
from eia_campaign.hosting.backups.scratch import scratch_folder
from eia_campaign.schedule.models import Pulse
from tests.driver import browser
from tests.rules.nebo.council import FIRST, LISTS
from tests.services import postgres, until
from tests.site import ROOT, Remote, Site

EVERY_BYTE = bytes(range(256)) * 100


def site_in(folder, name, **variables):
    (folder / name).mkdir()
    return Site(folder / name, **variables)


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    """Taken while the site writes. Answers the file, a token, and the answer to sealing an envelope."""
    site = Site(tmp_path_factory.mktemp("original"))
    with site.serve() as served:
        gm = site.account(served, "gm")
        gm.send("campaigns/", {"name": "Tuesday", "variant": "1796", "house_rules": ["nebo"]})
        gm.do("seat.assign", power="france", user="gm")
        gm.do("victory.lists", **LISTS)
        sealed = gm.do("envelope.seal", power="france", **FIRST)
        gm.send("campaigns/1/letters/", {"from": "france", "to": ["spain"], "text": "¡Hola!"})
        for name in "abc":
            gm.upload(name, EVERY_BYTE)
        done = threading.Event()

        def write():
            while not done.is_set():
                gm.do("roll", purpose="Meanwhile")

        writer = threading.Thread(target=write)
        writer.start()
        try:
            taken = site.run("backup", "site.zip")
        finally:
            done.set()
            writer.join()
        assert taken.returncode == 0, taken.stderr
        until(lambda: list((site.folder / "data" / "backups").glob("daily-*.zip")), "the daily backup")
    return site.folder / "site.zip", gm.token, sealed


def assert_restored(site, token, sealed):
    assert site.run("verify").returncode == 0
    with site.serve() as served:
        gm = Remote(served.url, token)
        assert gm.send("campaigns/1/sealed/")["results"][0]["receipt"] == sealed["receipt"]
        files = gm.send("campaigns/1/files/")["results"]
        assert [gm.fetch(f"campaigns/1/files/{file['id']}/") for file in files] == [EVERY_BYTE] * 3
        gm.send("campaigns/1/letters/", {"from": "france", "to": ["spain"], "text": "Again"})
        letters = [each["text"] for each in gm.send("campaigns/1/letters/")["results"]]
        assert letters == ["Again", "¡Hola!"]
        assert gm.do("advance", to="1796-09")["seq"] > sealed["seq"]
        assert "unchecked" not in json.dumps(gm.send("campaigns/1/dice/"))
        assert gm.send("campaigns/", {"name": "Another", "variant": "1796"})["id"] > 1


def test_a_backup_restores_into_an_empty_folder_and_never_over_a_site_unasked(backup, tmp_path):
    file, token, sealed = backup
    site = Site(tmp_path, fresh=True)
    assert os.name == "nt" or file.stat().st_mode & 0o077 == 0
    assert site.run("restore", file).returncode == 0
    assert_restored(site, token, sealed)

    refused = site.run("restore", file)
    assert (refused.returncode, "1 account and 2 campaigns" in refused.stderr) == (1, True)
    assert "Restored 1 campaign" in site.run("restore", file, "--replace").stdout
    (kept,) = (tmp_path / "data" / "backups").glob("before-restore-*")

    (tmp_path / "data" / "eia.sqlite3").write_bytes(b"Not a database any more" * 100)
    assert "cannot be read" in site.run("restore", kept).stderr
    assert "Restored 2 campaigns" in site.run("restore", kept, "--replace").stdout


def test_a_site_moves_to_postgresql_and_back_by_its_backups(backup, tmp_path):
    file, token, sealed = backup
    with postgres() as database:
        there = site_in(tmp_path, "there", DATABASE_URL=database)
        restored = there.run("restore", file)
        assert restored.returncode == 0, restored.stderr
        assert_restored(there, token, sealed)
        assert there.run("backup", tmp_path / "again.zip").returncode == 0
    back = site_in(tmp_path, "back")
    assert "Restored 2 campaigns" in back.run("restore", tmp_path / "again.zip").stdout
    assert back.run("verify").returncode == 0
    with closing(sqlite3.connect(back.folder / "data" / "eia.sqlite3")) as file:
        assert file.execute("SELECT count(*) FROM letters_copy").fetchone() == (2,)


def test_a_damaged_backup_is_refused_and_changes_nothing(backup, tmp_path):
    whole, site = backup[0].read_bytes(), Site(tmp_path, fresh=True)
    (tmp_path / "cut").write_bytes(whole[:-200])
    (tmp_path / "flipped").write_bytes(whole[:9000] + bytes([whole[9000] ^ 1]) + whole[9001:])
    with zipfile.ZipFile(backup[0]) as original, zipfile.ZipFile(tmp_path / "rekeyed", "w") as altered:
        for name in original.namelist():
            altered.writestr(name, "another" if name == "envelope-key" else original.read(name))

    for name in ("cut", "flipped", "rekeyed"):
        refused = site.run("restore", name)
        assert (refused.returncode, "is damaged" in refused.stderr) == (1, True), refused.stderr
    assert "No such file" in site.run("restore", "missing").stderr
    assert not (tmp_path / "data" / "eia.sqlite3").exists()
    assert "is not a backup" in site.run("backup", "cut").stderr


@pytest.mark.django_db(transaction=True)
def test_one_backup_is_taken_each_day_and_seven_are_kept(monkeypatch, settings, tmp_path):
    settings.DATA_DIR, start = tmp_path, timezone.now()
    for hours in range(0, 24 * 9, 12):
        monkeypatch.setattr(timezone, "now", lambda hours=hours: start + timedelta(hours=hours))
        taking.back_up_daily()

    assert [file.name[6:16] for file in taking.kept("daily")] == [
        f"{start + timedelta(days=days):%Y-%m-%d}" for days in range(2, 9)
    ]


@pytest.mark.django_db(transaction=True)
def test_the_host_sees_when_the_last_daily_backup_was_taken(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    User.objects.create_superuser("host")
    assert "No daily backup has been taken" in browser("host").get(reverse("accounts:host")).text

    taking.back_up_daily()
    assert f"{taking.last_daily():%B %Y, %H:%M} UTC" in browser("host").get(reverse("accounts:host")).text


def test_a_backup_is_not_restored_under_a_running_site(backup, tmp_path):
    site = Site(tmp_path)
    with site.serve():
        refused = site.run("restore", str(backup[0]), "--replace")

    assert (refused.returncode, "The site is running" in refused.stderr) == (1, True)
    assert site.run("restore", str(backup[0]), "--replace").returncode == 0


def killed_at(module, function):
    """The `eia` command, which dies without tidying up when it calls that function."""
    program = f"""
import os, django
os.environ["DJANGO_SETTINGS_MODULE"] = "eia_campaign.settings"
django.setup()
import {module} as module, eia_campaign.cli as cli
module.{function} = lambda *args: os._exit(9)
cli.main()"""
    return (sys.executable, "-c", program)


def test_a_restore_that_is_killed_once_its_rows_are_in_is_finished_by_the_next_start(backup, tmp_path):
    file, token, sealed = backup
    dying = Site(tmp_path, killed_at("eia_campaign.ledger.keys", "use_keys"), PYTHONPATH=str(ROOT))
    assert dying.run("restore", file).returncode == 9

    site = Site(tmp_path)
    assert_restored(site, token, sealed)

    (tmp_path / "data" / "envelope-key").write_text("another key")
    checked = site.run("verify")
    assert (checked.returncode, "envelope key does not fit" in checked.stderr) == (1, True)
    with site.serve() as served:
        assert "envelope key does not fit" in served.said


def test_the_next_backup_removes_what_a_killed_one_left_but_not_a_running_ones(tmp_path):
    dying = Site(tmp_path, killed_at("os", "fsync"), PYTHONPATH=str(ROOT))
    site = Site(tmp_path)
    site.run("adduser", "gm", "--password", "pw")
    assert dying.run("backup", "site.zip").returncode == 9
    assert list(tmp_path.glob(".eia-*/envelope-key"))

    with scratch_folder(tmp_path) as running:
        (running / "eia.sqlite3").touch()
        assert site.run("backup", "site.zip").returncode == 0
        assert list(tmp_path.glob(".eia-*")) == [running]


def test_the_host_page_and_healthz_tell_when_no_sweep_has_run(db):
    User.objects.create_superuser("host")
    assert "No sweep has run" in browser("host").get(reverse("accounts:host")).text
    assert browser().get("/healthz").json()["sweep_runs"] is False

    Pulse.objects.create(pk=1, at=timezone.now())
    assert "No sweep has run" not in browser("host").get(reverse("accounts:host")).text
    assert browser().get("/healthz").json() == {"status": "ok", "sweep_runs": True}
