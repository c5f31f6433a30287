import pytest

from eia_campaign.web.shared.page import position_of
from tests.web.board.own.pictures import CORNERS, pin, true_points, upload


@pytest.fixture
def places(seated):
    return position_of(seated.member()).places


@pytest.fixture
def pictured(seated):
    assert upload(seated).status_code == 201
    return seated


@pytest.fixture
def pinned(pictured, places):
    assert pin(pictured, **true_points(places, *CORNERS)).status_code == 200
    return pictured
