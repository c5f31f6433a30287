"""The name that a drop on the map gets."""

import math
import random

import pytest

from eia_campaign.web.board.dropping import place_at, region_at
from eia_campaign.web.map.projection import project
from eia_campaign.web.map.shapes import HEIGHT, WIDTH
from tests.rules.ordering import position_of
from variants.compiling.estimates import shipped_position

pytestmark = pytest.mark.django_db


@pytest.fixture
def position():
    return shipped_position("1796")


def test_a_drop_on_a_town_is_that_town(position):
    towns = [place for place in position.places.all() if place.kind == "town"]

    assert [place_at(position, project(town.lon, town.lat), afloat=False) for town in towns] == towns


def test_a_drop_across_the_rhine_is_in_the_country_there(position):
    strasbourg = position.places.find("Strasbourg")
    x, y = project(strasbourg.lon, strasbourg.lat)

    assert place_at(position, (x - 15, y), afloat=False) == strasbourg
    assert place_at(position, (x + 15, y), afloat=False).region == "baden"


def test_any_drop_on_land_gets_a_name_that_resolves_in_its_region(position):
    dice = random.Random(20)
    points = [(dice.uniform(0, WIDTH), dice.uniform(0, HEIGHT)) for _ in range(300)]
    misses = []
    for point in filter(region_at, points):
        place = place_at(position, point, afloat=False)
        assert position.places.find(position.places.written(place)) == place
        miss = math.dist(project(place.lon, place.lat), point)
        assert place.region == region_at(point) or miss <= 10
        misses.append(miss)

    assert len(misses) > 50
    assert sorted(misses)[len(misses) // 2] < 60  # one step


def test_a_drop_finds_a_spot_that_the_group_has_named(game):
    game.do("spot.name", name="The ford", at="120 km W of Smolensk")
    position = position_of(game)
    ford = position.places.find("The ford")

    assert place_at(position, project(ford.lon, ford.lat), afloat=False) == ford


def test_a_fleet_is_dropped_in_a_port_or_else_at_sea(position):
    assert place_at(position, project(5.9, 43.05), afloat=True).id == "toulon"
    assert place_at(position, project(-4.4, 45.5), afloat=True).id == "bay-of-biscay"
    assert place_at(position, project(2.35, 48.85), afloat=True).kind == "sea"


def test_troops_do_not_stand_on_open_water_and_nothing_stands_off_the_map(position):
    assert place_at(position, project(-4.4, 45.5), afloat=False) is None
    for point in ((-1, 100), (100, HEIGHT + 1), (math.nan, 100), (math.inf, 100)):
        assert place_at(position, point, afloat=True) is None
