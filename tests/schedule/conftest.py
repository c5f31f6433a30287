from datetime import datetime, timedelta

import pytest
from django.utils import timezone

from eia_campaign.schedule.models import Deadline
from eia_campaign.schedule.sweep import fire_deadlines


class World:
    """The real world's time, which a test moves. It starts on a Monday."""

    now = datetime.fromisoformat("2027-03-01T12:00Z")

    def sweep(self):
        for _ in range(3):  # what one look sets going, the next finds
            fire_deadlines()
        assert not Deadline.objects.filter(fault__contains="met a fault").exists()

    def at(self, moment):
        self.now = datetime.fromisoformat(moment)
        self.sweep()

    def wait(self, **span):
        self.now += timedelta(**span)
        self.sweep()


@pytest.fixture
def world(monkeypatch):
    world = World()
    monkeypatch.setattr(timezone, "now", lambda: world.now)
    return world


@pytest.fixture
def weekly(world, seated):
    """A month ends each Sunday at eight in the evening, London time."""
    seated.do("clock.set", pace="months", zone="Europe/London", first="2027-03-07T20:00")
    return seated
