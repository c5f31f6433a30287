import pytest

from tests.driver import POWERS


def test_the_powers_start_as_printed(game):
    state = game.state()

    assert (state["seq"], state["month"], state["phase"], state["finished"]) == (1, "1796-07", "political", False)
    assert [state["powers"][power]["status"] for power in POWERS] == [22, 29, 32, 30, 27, 25, 23]
    assert [state["powers"][power]["money"] for power in POWERS] == [25, 30, 20, 10, 15, 10, 10]
    assert {row["vp"] for row in state["powers"].values()} == {0}
    assert [power for power in POWERS if state["powers"][power]["dominant"]] == ["britain"]
    assert state["wars"] == [["austria", "france"], ["britain", "france"]]
    assert state["alliances"] == [["austria", "britain"]]
    assert state["due"] == []


def test_the_minors_start_as_printed(game):
    minors = game.state()["minors"]

    def held(status):
        return {key: minor["controller"] for key, minor in minors.items() if minor["status"] == status}

    assert held("free_state") == {"holland": "france", "syria": "turkey", "venetia": "austria"}
    assert held("conquered") == {
        "corfu": "austria",
        **dict.fromkeys(["corsica", "ireland", "gibraltar"], "britain"),
        **dict.fromkeys(["romagna", "tuscany", "flanders", "kleves", "palatinate", "piedmont", "lombardy"], "france"),
    }
    assert {"baden", "georgia", "hanover", "malta", "saxony", "switzerland", "naples"} < held("neutral").keys()
    assert [key for key, minor in minors.items() if minor["kingdom"] == "Two Sicilies"] == ["naples", "sicily"]
    assert {key: minor["hulks"] for key, minor in minors.items() if minor["hulks"]} == {
        "denmark": 13, "holland": 15, "malta": 2, "naples": 1, "portugal": 5, "sweden": 3, "venetia": 7,
    }  # fmt: skip


@pytest.mark.parametrize("venice", ["venice", "illyria"])
def test_the_set_ups_add_up_to_the_printed_forces(start, venice):
    forces = {key: row["forces"]["units"] for key, row in start(venice=venice).state()["powers"].items()}

    assert forces == {
        "austria": {"guard": 5, "infantry": 97, "cavalry": 18, "corps": 11, "depots": 4},
        "france": {"infantry": 104, "militia": 30, "cavalry": 16, "corps": 12, "depots": 4, "ships": 64, "fleets": 4},
        "britain": {
            "guard": 1,
            "infantry": 15,
            "cavalry": 4,
            "corps": 2,
            "depots": 2,
            "fleets": 7,
            "ships": 110,
            "hulks": 30,
        },
        "prussia": {"guard": 5, "infantry": 50, "cavalry": 10, "corps": 4, "depots": 2},
        "russia": {
            "guard": 4,
            "infantry": 70,
            "cavalry": 6,
            "cossacks": 2,
            "corps": 5,
            "depots": 2,
            "fleets": 2,
            "ships": 39,
            "hulks": 39,
        },
        "spain": {
            "guard": 1,
            "infantry": 30,
            "cavalry": 4,
            "corps": 3,
            "depots": 2,
            "fleets": 2,
            "ships": 39,
            "hulks": 39,
        },
        "turkey": {"infantry": 30, "cavalry": 7, "depots": 2, "fleets": 1, "ships": 22, "hulks": 5},
    }


def test_corps_are_reduced_through_june_1806(start):
    game = start("1806-06")

    assert game.corps("austria") == {"I-IX Corps": "11i/m-1c"}
    assert game.corps("britain") == {"I Corps": "2g-8i/m", "II-III Corps": "10i/m"}
    assert game.corps("prussia") == {"I-VIII Corps": "10i/m-3c", "Guard": "5g-1c"}
    assert game.corps("russia") == {"I-III Corps": "10i/m-1c", "Imperial Guard": "5g-1c", "Artillery": "withheld"}
    assert game.corps("spain") == {"I Corps": "2g-8i/m-1c", "II-VIII Corps": "10i/m-1c"}
    assert game.corps("turkey") == {"Nizami-Cedid": "8i-2c", "I-II Janissary": "11i"}
    assert game.corps("egypt") == {"I-II Corps": "8i-3c"}
    assert game.corps("european-minors") == {"Infantry corps": "8i-2c"}
    assert game.corps("france") == {
        "I-VI Corps": "15i/m-2c", "VII-XII Corps": "15i-2c", "I-II Cavalry": "7c",
        "III-IV Cavalry": "withheld", "Artillery": "withheld", "Imperial Guard": "withheld",
    }  # fmt: skip


def test_corps_grow_as_july_1806_opens(start):
    game = start("1806-06")
    game.to("1806-07")

    assert game.corps("austria") == {"I-IX Corps": "15i-1c"}
    assert game.corps("russia") == {"I-III Corps": "14i-2c", "Imperial Guard": "10g-2c", "Artillery": "10a"}
    assert game.corps("prussia")["Guard"] is None
    assert game.corps("france") == {
        "I Corps": "25i-3c", "II-VI Corps": "20i-3c", "VII-XII Corps": "15i-2c",
        "I-IV Cavalry": "7c", "Artillery": "12a", "Imperial Guard": "withheld",
    }  # fmt: skip
