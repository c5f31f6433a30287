"""Files as the first release wrote them. Never make them anew: every later release must read these very bytes.

They hold one campaign, on a user's variant, with two sealed envelopes, a rewind and a change of rules.
"""

import json
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

from tests.services import postgres
from tests.site import Remote, Site

HERE = Path(__file__).resolve().parent
EXPORT, BACKUP = json.loads((HERE / "export-1.json").read_bytes()), HERE / "backup-1.zip"
RECEIPT = (HERE / "receipt-1.json").read_text()


def assert_plays_on(gm):
    campaign, state = gm.send("campaigns/1/"), gm.send("campaigns/1/state/")
    assert (state["month"], sorted(state["envelopes"])) == ("1796-10", ["austria", "france"])
    assert "Our 1796" in [layer["name"] for layer in campaign["layers"]]
    assert campaign["options"]["factor_upkeep"] is True
    assert any(entry["struck"] for entry in gm.send("campaigns/1/log/")["results"])

    gm.do("advance", to="1797-01")
    gm.do("rewind", to_seq=EXPORT["seq"] - 1, reason="Into what the first release wrote")


def test_the_first_export_goes_from_sqlite_into_postgresql_whole_and_plays_on(tmp_path):
    with postgres() as database:
        site = Site(tmp_path, DATABASE_URL=database)
        with site.serve() as served:
            gm = site.account(served, "gm")
            gm.send("campaigns/import/", EXPORT)
            again = gm.send("campaigns/1/export/")
            assert [entry["hash"] for entry in again["entries"]] == [entry["hash"] for entry in EXPORT["entries"]]

            gm.do("seat.assign", power="france", user="gm")
            gm.do("envelope.adopt", power="france", receipt=RECEIPT)
            assert gm.send("campaigns/1/sealed/")["results"][0]["receipt"] == RECEIPT
            assert_plays_on(gm)
        assert site.run("verify").returncode == 0


def test_the_first_backup_restores_with_its_envelopes_and_variant_and_plays_on(tmp_path):
    site = Site(tmp_path)
    assert "Restored 1 campaign" in site.run("restore", BACKUP).stdout
    with site.serve() as served:
        gm, fran = (Remote(served.url, site.run("token", name).stdout.splitlines()[-1]) for name in ("gm", "fran"))
        assert fran.send("campaigns/1/sealed/")["results"][0]["receipt"] == RECEIPT
        assert_plays_on(gm)
        gm.send("campaigns/", {"name": "Again", "variant": "our-1796"})
        gm.send("campaigns/import/", EXPORT)
        fran.send("campaigns/import/", fran.send("campaigns/1/export/"))
    assert "4 campaigns verified" in site.run("verify").stdout


def test_a_backup_is_taken_before_each_migration_and_an_older_one_restores(tmp_path):
    site, data = Site(tmp_path, fresh=True), tmp_path / "data"

    def backup_had_copies():
        """Takes the one new backup away, and says whether it has the migration that this test goes back over."""
        (backup,) = (data / "backups").iterdir()
        with zipfile.ZipFile(backup.replace(tmp_path / "last.zip")) as archive:
            file = archive.extract("eia.sqlite3", tmp_path)
        with closing(sqlite3.connect(file)) as database:
            return bool(database.execute("SELECT 1 FROM django_migrations WHERE name = '0004_copies'").fetchone())

    with zipfile.ZipFile(BACKUP) as archive:
        archive.extractall(data)
    assert site.run("migrate", "ledger", "0003").returncode == 0
    assert backup_had_copies()
    older = (data / "eia.sqlite3").read_bytes()

    for command in ("migrate", "verify"):
        (data / "eia.sqlite3").write_bytes(older)
        assert site.run(command).returncode == 0
        assert not backup_had_copies()

    assert "Restored 1 campaign" in site.run("restore", "last.zip", "--replace").stdout
    assert not list((data / "backups").glob("before-upgrade-*"))
