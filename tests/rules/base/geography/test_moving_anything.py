"""The game master's move: by a piece's key if he sees the sheet, and by a counter's look if he plays."""

import pytest

from eia_campaign.engine.refusals import Impossible, Malformed, NotYours
from eia_campaign.web.board.counters import piles_of
from tests.driver import texts
from tests.rules.ordering import position_of
from tests.web.outlets import differing
from tests.web.reports.sending import to_frances_turn


def move(game, origin, pieces, to, **more):
    return game.do("board.move", power="france", from_=origin, pieces=pieces, to=to, reason="A slip", **more)


def places(game, *keys):
    pieces = game.state("fran")["pieces"]
    return [pieces[key]["at"] for key in keys]


def give_up_sight(game, **settings):
    game.seat(spain="gm").do("settings", game_master_sees_all=False, **settings)


def test_he_moves_anything_out_of_turn_for_nothing_and_begins_no_battle(seated):
    keys = [
        seated.piece("france", "Metz", infantry=5),
        seated.piece("france", "Metz", what="garrison", infantry=2),
        seated.piece("france", "Metz", what="depots", depots=1),
    ]
    seated.piece("austria", "Vienna", infantry=5)
    seated.do("forces.move", power="france", leaders=["hoche"], to="Metz")
    seated.do("turns.set", on=True)
    money = seated.money("france")

    move(seated, "metz", keys, "Wien", leaders=["hoche"])

    assert places(seated, *keys) == ["vienna"] * 3
    assert seated.money("france") == money
    assert not seated.state()["battles"]
    entry = seated.log("otto")[0]
    assert (entry.title, entry.reason) == ("The game master moves France's counters", "A slip")
    assert texts(entry) == ["France, from Metz to Vienna: Hoche, 1 corps, 1 depot and a garrison."]
    seated.do("settings", open_positions=False)
    assert texts(seated.member("otto").entry(entry.seq)) == []
    seated.reverse(entry.seq)
    assert places(seated, *keys) == ["metz"] * 3


def test_what_makes_no_sense_is_refused(seated):
    corps = seated.piece("france", "Metz", infantry=5)
    other = seated.piece("france", "Lyon", infantry=5)
    for refusal, words, origin, pieces, to, more in (
        (NotYours, "Only the game master", "Metz", [corps], "Lyon", {"by": "fran"}),
        (Malformed, "Tick", "Metz", [], "Lyon", {}),
        (Malformed, "on the board", "Metz", [corps], "To be placed", {}),
        (Malformed, "cannot be in port", "Metz", [corps], "Brest", {"stance": "port"}),
        (Impossible, "no counter", "Ulm", [corps], "Lyon", {}),
        (Impossible, "counters is not at Metz", "Metz", [other], "Paris", {}),
        (Impossible, "counters is not at Metz", "Metz", ["france/metz/corps/field/2"], "Paris", {}),
        (Impossible, "leaders is not at Metz", "Metz", [], "Paris", {"leaders": ["hoche"]}),
        (Impossible, "already", "Metz", [corps], "metz", {}),
        (Impossible, "aboard a fleet", "Metz", [corps], "Baltic", {}),
    ):
        with pytest.raises(refusal, match=words):
            move(seated, origin, pieces, to, **more)

    move(seated, "Metz", [corps], "Metz", stance="city")
    assert seated.state()["pieces"][corps]["stance"] == "city"


def test_counters_do_not_leave_a_battle(seated):
    corps = seated.piece("france", "Strasbourg", infantry=5)
    seated.piece("austria", "Ulm", infantry=5)
    seated.do("orders.send", power="france", rows=[{"piece": corps, "to": "Ulm", "feeding": "none"}])

    with pytest.raises(Impossible, match="battle is being fought"):
        move(seated, "Ulm", [corps], "Metz")


def test_cargo_goes_with_its_fleet_or_comes_ashore_without_it(seated):
    loaded, empty = (seated.piece("france", "Toulon", what="fleet", ships=ships) for ships in (5, 6))
    corps = seated.piece("france", "Toulon", infantry=5)
    seated.do("troops.embark", power="france", pieces=[corps], fleet=loaded)
    give_up_sight(seated, open_fleets=False)

    move(seated, "Toulon", ["france/toulon/fleet/port/1", "france/toulon/corps/sea/1"], "Brest")
    assert places(seated, loaded, corps, empty) == ["brest", "brest", "toulon"]
    move(seated, "Brest", ["france/brest/fleet/port/1"], "Toulon")
    assert places(seated, loaded, corps) == ["toulon", "toulon"]
    move(seated, "Toulon", ["france/toulon/fleet/port/2"], "Brest")
    assert places(seated, loaded, corps, empty) == ["toulon", "toulon", "brest"]
    move(seated, "Toulon", ["france/toulon/corps/sea/1"], "Lyon")
    assert places(seated, loaded, corps) == ["toulon", "lyon"]
    assert "aboard" not in seated.state("fran")["pieces"][corps]


def test_one_who_plays_moves_by_the_boards_ids_and_cannot_try_a_key(seated):
    keys = [
        seated.piece("france", "Lille", "I Corps", infantry=5),
        seated.piece("france", "Lille", more={"minor": "holland"}, infantry=3),
        seated.piece("france", "Lille", what="garrison", infantry=2),
        seated.piece("france", "Lille", what="depots", depots=2),
    ]
    give_up_sight(seated)

    for guess in (keys[0], "999"):
        with pytest.raises(Impossible, match="One of those counters is not at Lille"):
            move(seated, "Lille", [guess], "Metz")
    counters = piles_of(position_of(seated))["lille"].counters
    move(seated, "Lille", [each.id for each in counters], "Metz")
    assert places(seated, *keys) == ["metz"] * 4

    seated.do("settings", open_positions=False)
    for place in ("Metz", "Lille"):
        with pytest.raises(Impossible, match="You see no counter of France"):
            move(seated, place, [f"france/{place.lower()}/corps/field/1"], "Paris")


def test_no_warning_query_or_move_of_his_tells_him_a_strength_or_an_identity(start):
    def play(names, factors):
        game = start().seat(france="fran", austria="otto")
        rider = game.piece("france", "Paris", **factors)
        for name, size in names.items():
            game.piece("france", "Lyon", name, infantry=size)
        give_up_sight(game, public=True)
        to_frances_turn(game)
        rows = [{"piece": rider, "to": "Toulon", "feeding": "none"}]
        order = game.do("orders.send", by="fran", power="france", rows=rows)
        game.was_warned = any("Warning" in text for text in texts(order))
        game.do("move.query", by="otto", power="austria", entry=order.seq, reason="Toulon is too far")
        game.preview = texts(move(game, "Lyon", ["france/lyon/corps/field/2"], "Dijon", preview=True))
        move(game, "Lyon", ["france/lyon/corps/field/2"], "Dijon")
        game.do("advance", to="1796-08")
        return game

    first = play({"I Corps": 11, "II Corps": 4}, {"infantry": 6})
    second = play({"V Corps": 2, "III Corps": 9}, {"cavalry": 2})

    assert (first.was_warned, second.was_warned) == (True, False)
    assert first.preview == second.preview == ["France, from Lyon to Dijon: 1 corps."]
    assert sum(line.endswith("Corps goes from Lyon to Dijon.") for line in first.lines("fran")) == 1
    assert differing(first, second, "gm", forms=False) == []
