"""The one resolver: what is certain, what is asked, and what stays as typed."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eia_campaign.engine.state import State
from eia_campaign.rules.empires.game import EmpiresInArms
from tests.driver import Api
from tests.rules.ordering import position_of
from variants.compiling.estimates import shipped_position
from variants.compiling.shipped_map import shipped_map

pytestmark = pytest.mark.django_db


@pytest.fixture
def places():
    return shipped_position("1796").places


@pytest.mark.parametrize(
    ("typed", "id"),
    [
        ("Mantua", "mantua"),
        ("  MANTOVA ", "mantua"),
        ("Livorno", "leghorn"),
        ("Saint-Malo", "st-malo"),
        ("St. Petersburg", "st-petersburg"),
        ("München", "munich"),
        ("Munchen", "munich"),
        ("Muenchen", "munich"),
        ("Pułtusk", "pultusk"),
        ("le-havre", "le-havre"),
        ("the Channel", "english-channel"),
        ("in the Baltic", "baltic-sea"),
        ("Mantua, Lombardy", "mantua"),
        ("Kronstadt (Transylvania)", "kronstadt"),
        ("Naples", "naples"),
        ("Mantua area", "mantua-area"),
        ("In the Nuremburg area", "nuremberg-area"),
        ("near Ulm", "ulm-area"),
        ("W of Venice", "w-of-venice"),
        ("w. of Venezia", "w-of-venice"),
        ("north-east of Verona", "ne-of-verona"),
        ("SouthWest of Ulm", "sw-of-ulm"),
        ("120 km W of Smolensk", "120-km-w-of-smolensk"),
        ("180km south-east of St. Petersburg", "180-km-se-of-st-petersburg"),
        ("0 km W of Smolensk", "w-of-smolensk"),
        ("89 kilometres W of Smolensk", "w-of-smolensk"),
        ("90 km W of Smolensk", "120-km-w-of-smolensk"),
        ("629 km W of Smolensk", "600-km-w-of-smolensk"),
        ("Tyrol Province", "tyrol"),
        ("Belgium", "flanders"),
        ("West Prussia", "west-prussia"),
    ],
)
def test_a_name_that_is_certain_resolves(places, typed, id):
    assert places.find(typed).id == id


@pytest.mark.parametrize("typed", ["", "?", "Atlantis", "Mantau", "Kronstadt", "Own territory", "W of Tyrol", "of Ulm"])
def test_any_other_does_not(places, typed):
    assert places.find(typed) is None


def test_a_spot_lies_beside_its_town_and_only_its_area_is_the_towns(places):
    venice, west = places.find("Venice"), places.find("W of Venice")

    assert (west.kind, west.region, west.lat) == ("spot", "venetia", venice.lat)
    assert 0.5 < venice.lon - west.lon < 1
    assert places.same_area("Venezia", "Venice area")
    assert not places.same_area("Venice", "W of Venice")


@pytest.mark.parametrize("typed", ["630 km W of Smolensk", "120 km of Ulm", "120 W of Ulm", "120 km W of Baltic"])
def test_a_far_spot_needs_a_distance_in_range_a_bearing_and_a_town(places, typed):
    assert places.find(typed) is None


@pytest.mark.parametrize("point", ["N", "SE", "W"])
@pytest.mark.parametrize("steps", [2, 10])
def test_a_far_spot_is_about_as_far_as_its_name_says_and_has_an_area_of_its_own(places, point, steps):
    smolensk = places.find("Smolensk")
    spot = smolensk.spot(point, steps)

    assert spot.name == f"{60 * steps} km {point} of Smolensk"
    assert smolensk.km_to(spot) == pytest.approx(60 * steps, rel=0.05)
    assert not places.same_area(spot.name, smolensk.spot(point, steps - 1).name)


def test_a_spot_that_is_named_far_from_its_town_lies_there(game):
    game.do("spot.name", name="The ford", at="120 km W of Smolensk")
    places = position_of(game).places

    assert places.find("The ford").km_to(places.find("120 km W of Smolensk")) == 0


def test_unknown_names_are_compared_as_they_always_were(places):
    assert places.same_area("Far Away", "far away area")
    assert not places.same_area("Far away", "Further away")
    assert not places.same_area("?", "!")


def test_every_place_is_found_by_its_id_and_by_the_name_that_forms_write(places):
    towns = [place for place in places.all() if place.kind == "town"]
    spots = [spot for town in towns for spot in (town.spot(), town.spot("NW"), town.spot("E", 3))]
    for place in [*places.all(), *spots, *places.gazetteer.regions_by_name.values()]:
        assert places.find(places.written(place)) == place
        assert places.find(place.id) == place


@pytest.mark.parametrize(
    ("typed", "best"),
    [
        ("Mantau", "mantua"),
        ("Strasburgh", "strasbourg"),
        ("Const", "constantinople"),
        ("W of Venic", "w-of-venice"),
        ("120 km W of Smol", "120-km-w-of-smolensk"),
        ("100 km W of Smolnesk", "120-km-w-of-smolensk"),
    ],
)
def test_a_search_completes_and_forgives(places, typed, best):
    assert places.search(typed)[0].id == best


@given(st.data())
def test_two_letters_swapped_in_a_long_name_still_find_it(data):
    places = shipped_position("1796").places
    town = data.draw(st.sampled_from([each for each in places.all() if len(each.name) > 7 and each.name.isalpha()]))
    at = data.draw(st.integers(1, len(town.name) - 2))
    typed = town.name[:at] + town.name[at + 1] + town.name[at] + town.name[at + 2 :]

    assert town in places.search(typed)


@given(st.text(max_size=60))
def test_whatever_is_certain_comes_first_in_a_search(text):
    places = shipped_position("1796").places
    fitting = places.fitting(text)

    assert places.search(text)[: len(fitting)] == fitting


def test_a_rulebook_that_was_pinned_without_a_map_reads_the_shipped_one():
    document = shipped_position("1796").rulebook.model_dump(mode="json", exclude={"places", "regions", "pins_map"})
    old = EmpiresInArms(document, shipped_map=shipped_map)

    assert old.position(State()).places.find("Belgrade").region == "serbia"
    assert old.rulebook.model_dump(mode="json") == document


def test_a_program_lists_and_searches_the_places(seated):
    def read(**query):
        return Api("fran").read(f"{seated.api}places/", **query)

    toulon = read(q="toulon").json()["results"][0]
    assert {name: toulon[name] for name in ("id", "name", "kind", "region", "port", "capital")} == {
        "id": "toulon", "name": "Toulon", "kind": "town", "region": "provence", "port": True, "capital": False,
    }  # fmt: skip
    assert (round(toulon["lon"]), round(toulon["lat"])) == (6, 43)
    assert {each["id"] for each in read(q="Kronstadt").json()["results"]} == {"kronstadt", "cronstadt"}
    assert sum(each["kind"] == "town" for each in read().json()["results"]) >= 250
    assert read(q="xyzzy").json() == {"results": []}
    assert read(q="x" * 201).status_code == 400
