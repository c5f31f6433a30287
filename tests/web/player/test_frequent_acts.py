"""A player's home offers no act that would lead only to a refusal."""

from tests.driver import browser
from tests.rules.turn_taking import PLAYERS, by_post, declare, skip_to, up


def home(game, power):
    return browser(PLAYERS[power]).get(f"{game.url}powers/{power}/").text


def acts(game, power):
    return home(game, power).partition('id="acts"')[2].partition("</section>")[0]


def test_peace_is_offered_only_in_war_and_a_gift_only_in_its_phase(start):
    game = by_post(start("1796-09"))
    declare(game)
    assert "Sue for peace" in acts(game, "austria")
    assert "Sue for peace" not in acts(game, "russia")
    assert "Give money" not in acts(game, "russia")

    skip_to(game, "economic")
    assert "Give money" in acts(game, "russia")


def test_only_a_turn_that_moves_counters_leads_to_the_board(game):
    declare(by_post(game))
    assert "On the board" not in home(game, "austria")

    skip_to(game, "reinforcement")
    assert "On the board" in home(game, up(game))
