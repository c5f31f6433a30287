import pytest

from tests.rules.dealing import seat_bargainers


@pytest.fixture
def game(game):
    return seat_bargainers(game)


@pytest.fixture
def nebo(start):
    """With the estimates, so that every power has a GNP."""
    return seat_bargainers(start(house_rules=["nebo"], estimates=True))
