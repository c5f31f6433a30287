"""A distance at the start of a place's name is no count of corps, and no cost."""

import pytest

from tests.rules.ordering import FRENCH, fault_in, position_of, rows_in, staged

FAR = "120 km W of Smolensk"


@pytest.fixture
def position(game):
    return staged(position_of(game), pieces=FRENCH | {"far": (FAR, "corps", "VI Corps", None, {"infantry": 5})})


def test_a_far_spot_is_read_wherever_a_place_can_stand(position):
    meant = {
        "1 I corps at Genoa => 120 km N of Genoa": {"genoa": {"to": "120 km N of Genoa"}},
        "Genoa -> 130km north-west of Genoa": {"genoa": {"to": "120 km NW of Genoa"}},
        f"1 corps at {FAR} => Vitebsk": {"far": {"to": "Vitebsk"}},
        f"{FAR} => 180 km W of Smolensk": {"far": {"to": "180 km W of Smolensk"}},
        f"1. {FAR} => Vitebsk": {"far": {"to": "Vitebsk"}},
        f"Genoa => Turin. {FAR} => Vitebsk": {"genoa": {"to": "Turin"}, "far": {"to": "Vitebsk"}},
        "Genoa to Lyon via Turin and 120 km W of Turin": {
            "genoa": {"via": ["Turin", "120 km W of Turin"], "to": "Lyon"}
        },
    }

    assert {text: rows_in(position, text) for text in meant} == meant
    assert "no place “900 km N of Genoa”" in fault_in(position, "Genoa => 900 km N of Genoa")
