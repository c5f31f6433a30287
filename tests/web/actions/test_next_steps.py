"""A page lists only what is its own, and says what to do when it has nothing."""

import pytest

from tests.driver import browser


def page(game, path, name="gm"):
    return browser(name).get(f"/campaigns/{game.id}/{path}").text


@pytest.mark.parametrize(
    ("path", "to_the_game_master", "to_a_player"),
    [
        ("battles/", "Record one from the table", "report will be kept here"),
        ("rulings/", "Make a ruling when", "rulings will be kept here"),
        ("council/", "write the lists", "once the game master has written the lists"),
    ],
)
def test_an_empty_page_gives_each_person_his_next_step(start, path, to_the_game_master, to_a_player):
    game = start(house_rules=["nebo"]).seat(france="fran")

    assert to_the_game_master in page(game, path)
    assert to_the_game_master not in page(game, path, "fran")
    assert to_a_player in page(game, path, "fran")


def test_a_round_of_declarations_is_no_battle_under_way(game):
    game.do("round.declarations")

    assert "Declarations of war" in page(game, "politics/")
    assert "Declarations of war" not in page(game, "battles/")
