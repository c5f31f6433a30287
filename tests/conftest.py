import gc
import os
from pathlib import Path

import pytest
from django.db import connection
from hypothesis import HealthCheck, settings

from eia_campaign.ledger.verify import differences
from tests.database import copy_database
from tests.driver import Game, account
from tests.rules.companion import Record

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """The collector would otherwise go through all the loaded code again and again."""
    gc.set_threshold(50_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"No test may skip in CI: {report.longrepr}"
    return report


if connection.vendor == "sqlite":

    @pytest.fixture(scope="session")
    def django_db_setup(django_test_environment):
        """Copies a ready database, where pytest-django would migrate a new one."""
        copy_database(Path(connection.settings_dict["NAME"]))


@pytest.fixture
def start(db):
    """Starts campaigns, and checks when the test is over that each still replays."""
    games = []

    def start(month=None, house_rules=(), **options):
        games.append(Game.start(account("gm"), month, house_rules, options))
        return games[-1]

    yield start
    for game in games:
        assert differences(game.id) == []


@pytest.fixture
def game(start):
    return start()


@pytest.fixture
def estimated(start):
    return start(estimates=True)


@pytest.fixture
def nebo(start):
    return start(house_rules=["nebo"])


@pytest.fixture
def seated(game):
    """The fixed cast: gm runs the game, fran plays France, otto plays Austria, and zed has no part in it."""
    return game.seat(france="fran", austria="otto")


@pytest.fixture
def record(db):
    """Starts records of the companion games, and checks when the test is over that each still replays."""
    records = []

    def record(slug, *options, **more):
        records.append(Record.of(slug, *options, **more))
        return records[-1]

    yield record
    for each in records:
        assert differences(each.id) == []
