"""The clock in real processes: inside `eia serve`, and on Celery over Redis and PostgreSQL."""

import os
import signal
import subprocess
import sys
from collections import Counter
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime, timedelta

import psycopg

from tests.services import postgres, redis, until
from tests.site import ROOT, Remote, Site


def begin(site, served):
    """A campaign in which the whole table is one seat, and a monthly event costs France $1."""
    gm = site.account(served, "gm")
    gm.send("campaigns/", {"name": "By post", "variant": "1796", "start": "1797-07"})
    gm.do("event.add", text="The levy", month="1797-08", every=1, power="france", money=-1)
    gm.do("clock.set", pace="months", first=(datetime.now(UTC) + timedelta(days=7)).isoformat())
    return gm


def fall_due(gm):
    gm.do("clock.move", at=(datetime.now(UTC) + timedelta(seconds=3)).isoformat())


def reach(gm, month):
    until(lambda: gm.send("campaigns/1/state/")["month"] == month, month)


@contextmanager
def celery(site, name, *args):
    command = [sys.executable, "-m", "celery", "-A", "eia_campaign.celery", *args]
    env = site.env | {"PGAPPNAME": name, "PYTHONPATH": str(ROOT)}
    with (site.folder / name).open("w") as log:
        process = subprocess.Popen(command, env=env, cwd=site.folder, stdout=log, stderr=log, start_new_session=True)
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def test_with_no_settings_the_sweep_runs_inside_the_server(tmp_path):
    site = Site(tmp_path)
    with site.serve() as served:
        gm = begin(site, served)
        fall_due(gm)
        reach(gm, "1797-08")
        assert gm.send("campaigns/1/clock/")["sweep_runs"]


def test_two_workers_and_beat_fire_each_event_once_though_one_is_killed_and_redis_fails(tmp_path):
    with ExitStack() as stack:
        database, broker = stack.enter_context(postgres()), stack.enter_context(redis())
        site = Site(tmp_path, DATABASE_URL=database, REDIS_URL=broker.url)
        first, second = (stack.enter_context(site.serve()) for _ in range(2))
        gm = begin(site, first)
        other_web = Remote(second.url, gm.token)
        assert not gm.send("campaigns/1/clock/")["sweep_runs"]  # the web processes leave it to Celery
        options = ("--concurrency", "2", "--without-gossip", "--without-mingle")
        workers = {
            name: stack.enter_context(celery(site, name, "worker", "--hostname", name, *options))
            for name in ("one", "two")
        }
        stack.enter_context(celery(site, "beat", "beat"))

        fall_due(gm)
        reach(other_web, "1797-08")

        # September brings Hoche's roll. The worker is stopped with its entries written and not yet committed.
        with psycopg.connect(database) as blocker, psycopg.connect(database, autocommit=True) as watcher:
            blocker.execute("LOCK TABLE ledger_snapshot")
            fall_due(other_web)
            stuck = "SELECT application_name FROM pg_stat_activity WHERE wait_event = 'relation'"
            (victim,) = until(lambda: watcher.execute(stuck).fetchone(), "a worker to be half way through")
            os.killpg(workers[victim].pid, signal.SIGKILL)
            workers[victim].wait()
        reach(gm, "1797-09")

        broker.stop()
        fall_due(gm)
        until(lambda: gm.send("campaigns/1/clock/")["deadlines"][0]["passed"], "the deadline")
        other_web.do("note", text="Commands commit without Redis")
        assert gm.send("campaigns/1/state/")["month"] == "1797-09"
        broker.start()
        reach(gm, "1797-10")

        fall_due(gm)
        reach(gm, "1797-11")

        log = gm.send("campaigns/1/log/")["results"]
        titles = Counter(entry["title"] for entry in log if entry["actor"] == "the clock")
        assert [titles[f"{name} 1797 opens"] for name in ("August", "September", "October", "November")] == [1] * 4
        levies = [entry["month"] for entry in log for change in entry["changes"] if change["text"] == "The levy"]
        assert levies == ["1797-11", "1797-10", "1797-09", "1797-08"]
        assert [roll["purpose"] for entry in log for roll in entry["rolls"]].count("hoche") == 1
        assert site.run("verify").returncode == 0
