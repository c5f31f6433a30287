import threading

import pytest
from django.db import connection

from eia_campaign.engine.refusals import Forbidden, Malformed, NotYours, Stale
from eia_campaign.ledger.models import RememberedFigure
from eia_campaign.ledger.verify import differences
from tests.driver import Game, account, texts


def rolls(game):
    return [(roll.number, roll.by) for entry in reversed(game.log()) for roll in entry.rolls]


def test_a_preview_shows_what_the_command_then_does_and_stores_nothing(game):
    before = vars(game.campaign) | {"_state": None}
    preview = game.do("advance", to="1797-02", dice={"tribute": [3]}, preview=True)
    assert vars(game.campaign) | {"_state": None} == before

    assert game.to("1797-02", tribute=[3]).changes == preview.changes


def test_a_preview_stores_nothing_beside_the_state_either(game):
    game.do("seat.assign", power="france", user="gm", preview=True)
    game.do("figure.enter", figure="target.france", value=500, preview=True)

    assert not game.campaign.seats.exists()
    assert not RememberedFigure.objects.exists()


def test_a_preview_stops_at_each_roll_that_it_lacks_and_names_it(game):
    dice, asked = {}, []
    while wanted := game.do("advance", to="1798-02", dice=dice, preview=True).wanted:
        asked.append((wanted.purpose, wanted.dice))
        dice[wanted.purpose] = [len(asked)] * wanted.dice

    assert asked == [("tribute", 1), ("hoche", 2), ("tribute@1797-12", 1)]
    game.to("1798-02", **dice)
    assert game.money("turkey") == 10 + 1 + 3


def test_rolls_are_marked_and_numbered_on_through_a_rewind(game):
    game.do("roll", purpose="Weather", dice={"roll": [4]})
    game.rewind(1)
    game.do("roll", purpose="Weather", count=2)

    assert rolls(game) == [(1, "table"), (2, "server")]


def test_a_miscounted_roll_is_refused_before_anything_is_rolled(game):
    for dice in ({"hoche": [2]}, {"hoche": [1, 2, 3]}, {"hoche": [0, 7]}):
        with pytest.raises(Malformed):
            game.to("1798-01", **dice)
    with pytest.raises(Malformed):
        game.do("leader.casualty", leader="grand-vizier", dice={"vacancy": [1, 2]})

    assert (game.seq, rolls(game)) == (1, [])


def test_players_type_dice_only_if_the_game_master_grants_it(seated):
    with pytest.raises(NotYours, match="type in dice"):
        seated.do("roll", by="fran", power="france", purpose="Forage", dice={"roll": [1]})

    seated.do("settings", players_type_dice=True)
    seated.do("roll", by="fran", power="france", purpose="Forage", dice={"roll": [1]})
    assert rolls(seated) == [(1, "table")]


def test_a_repeated_key_gives_the_same_answer_even_when_stale(game):
    first = game.do("advance", to="1797-02", key="once", expected_seq=1)
    game.adjust("france", status=1)
    again = game.do("advance", to="1797-02", key="once", expected_seq=1)

    assert (again.seq, again.changes) == (first.seq, first.changes)
    assert game.seq == first.seq + 1


def test_a_key_belongs_to_one_account(seated):
    seated.do("note", text="Mine", key="k", private=True)

    assert texts(seated.do("note", by="fran", power="france", text="Hers", key="k")) == ["Hers"]


def test_a_stale_command_is_refused(game):
    game.adjust("france", status=1, expected_seq=1)

    with pytest.raises(Stale):
        game.adjust("france", status=1, expected_seq=1)


def test_an_override_goes_through_and_the_players_see_why(seated):
    with pytest.raises(Forbidden):
        seated.do("leader.promote", leader="bonaparte")
    seated.do("leader.promote", leader="bonaparte", override="He won at Lodi")

    entry = seated.log("otto")[0]
    assert entry.override == "He won at Lodi"
    assert (entry.lines[0].text.startswith("Overridden"), entry.lines[0].rule) == (True, "1796 §2.2")


@pytest.mark.django_db(transaction=True)
def test_writers_at_the_same_moment_lose_nothing():
    game = Game.start(account("gm"))

    def write(writer):
        for number in range(5):
            game.adjust("france", money=1, key=f"{writer % 4}-{number}")  # every command is sent twice
        connection.close()

    threads = [threading.Thread(target=write, args=[writer]) for writer in range(8)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()

    assert (game.money("france"), game.seq, differences(game.id)) == (40, 21, [])
