import cmath
import math
import statistics

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eia_campaign.web.board.own.fit import Fit, Pair
from eia_campaign.web.board.own.ground import own_ground
from eia_campaign.web.map.projection import project
from tests.driver import Api
from tests.web.board.own.pictures import CORNERS, SIZE, pin, printed_at, true_points

TRIANGLE = (500 + 2800j, 3200 + 600j, 3900 + 3400j)
POINTS = st.builds(complex, st.integers(0, 4960), st.integers(0, 3720))


@given(st.floats(0.1, 5), st.floats(-math.pi, math.pi), st.floats(0.6, 1.6), POINTS, POINTS)
def test_three_pins_find_a_picture_that_is_turned_scaled_and_stretched(scale, angle, stretch, shift, point):
    def printed(point):
        return complex(point.real * stretch, point.imag) * cmath.rect(scale, angle) + shift

    fit = Fit([Pair(corner, printed(corner)) for corner in TRIANGLE])

    assert fit.carry(point) == pytest.approx(printed(point), abs=0.01)
    assert fit.carry_back(printed(point)) == pytest.approx(point, abs=0.1)


def test_the_suggested_towns_bring_the_rest_close_on_another_projection(pictured, places):
    survey = Api("gm").read(f"{pictured.api}own-board/").json()
    towns = [place for place in places.all() if place.kind == "town"]
    misses = []
    for _ in range(6):
        survey = pin(pictured, **true_points(places, survey["suggested"][0])).json()
        if ground := own_ground(pictured.campaign):
            misses.append(statistics.median(math.dist(ground.pixel_of(t), printed_at(t.lon, t.lat)) for t in towns))

    assert len(misses) == 4
    assert misses[-1] < misses[0]
    assert misses[-1] < SIZE[0] / 50


def test_a_dragged_town_draws_its_spots_and_neighbours_and_leaves_the_far_ones(pinned, places):
    before = own_ground(pinned.campaign)
    x, y = before.pixel_of(places.get("mantua"))

    pin(pinned, mantua=(x + 30, y))

    after = own_ground(pinned.campaign)
    moved = {
        name: after.pixel_of(places.find(name))[0] - before.pixel_of(places.find(name))[0]
        for name in ("Mantua", "Mantua area", "W of Mantua", "Verona", "Porto", "Lisbon")
    }
    assert moved["Mantua"] == moved["Mantua area"] == pytest.approx(30, abs=0.1)
    assert moved["W of Mantua"] > 25
    assert moved["Verona"] > 25
    assert abs(moved["Porto"]) < 5
    assert moved["Lisbon"] == pytest.approx(0, abs=0.1)


def test_every_place_stands_on_the_ground_and_is_found_again(pinned, places, django_assert_num_queries):
    pin(pinned, **true_points(places, "london", "vienna", "naples", "moscow", "berlin", "mantua", "venice"))
    campaign = pinned.campaign
    with django_assert_num_queries(1):
        ground = own_ground(campaign)

    for place in places.all():
        x, y = ground.point_of(place)
        assert 0 <= x <= ground.size[0] + 1e-6
        assert 0 <= y <= ground.size[1] + 1e-6
        if ground.shows(place):
            assert math.dist(ground.on_our_map((x, y)), project(place.lon, place.lat)) < 1, place.name
    paris_to_vienna = math.dist(ground.point_of(places.get("paris")), ground.point_of(places.get("vienna")))
    assert paris_to_vienna == pytest.approx(1034, rel=0.15)  # kilometres, as the crow flies


def test_pins_that_make_no_map_are_refused_with_the_cause(pictured, places):
    lisbon, petersburg, cairo = true_points(places, *CORNERS).values()
    wrong = {
        "places lie nearly in one line": true_points(places, "lisbon", "paris", "st-petersburg"),
        "in one line on the picture": dict(zip(CORNERS, [(100, 100), (500, 500), (900, 900)], strict=True)),
        "but their places do not": dict.fromkeys(CORNERS, (100, 100)),
        "mirror image": dict(zip(CORNERS, [petersburg, lisbon, cairo], strict=True)),
        "stretch": {id: (x, y / 4) for id, (x, y) in true_points(places, *CORNERS).items()},
        "km across": {id: (x / 50, y / 50) for id, (x, y) in true_points(places, *CORNERS).items()},
    }

    for cause, points in wrong.items():
        answer = pin(pictured, **points)
        assert (answer.status_code, cause in answer.json()["message"]) == (422, True), answer.json()
    assert pictured.campaign.own_boards.get().pins == []
