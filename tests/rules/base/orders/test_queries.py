"""Querying a move: who may, what the game master can answer, and when the query lapses."""

import pytest

from eia_campaign.engine.refusals import Impossible, NotYours
from eia_campaign.schedule.notices.models import Channel
from tests.driver import account
from tests.web.reports.sending import to_frances_turn


def march(game, piece, to):
    return game.do("forces.move", by="fran", power="france", pieces=[piece], to=to).seq


def query(game, entry, by="otto", power="austria"):
    return game.do("move.query", by=by, power=power, entry=entry, reason="Too far from Lyon")


@pytest.fixture
def moved(seated):
    seated.corps_key = seated.piece("france", "Lyon", infantry=5)
    seated.move = march(seated, seated.corps_key, "Brest")
    return seated


def test_a_query_awaits_the_game_master_and_both_he_and_the_mover_are_told(moved):
    gm, fran = (
        Channel.objects.create(account=account(name), service="mail", address=f"{name}@example.org", level="mine")
        for name in ("gm", "fran")
    )

    query(moved, moved.move)

    (item,) = moved.due("query/")
    assert item["text"] == f"Austria queries France's move in entry {moved.move}: Too far from Lyon"
    assert (item["kind"], item["powers"]) == ("query", [])
    assert gm.notices.get().subject.endswith("You are awaited")
    assert "• Austria queries the move: Too far from Lyon" in fran.notices.get().lines
    with pytest.raises(Impossible, match="before the game master already"):
        query(moved, moved.move, "gm", "spain")


def test_each_answer_closes_it(moved):
    query(moved, moved.move)
    with pytest.raises(NotYours, match="Austria's"):
        moved.do("query.withdraw", by="fran", power="france", entry=moved.move)
    with pytest.raises(NotYours):
        moved.do("query.dismiss", by="fran", entry=moved.move, ruling="Mine")
    moved.do("query.withdraw", by="otto", power="austria", entry=moved.move)
    assert not moved.due("query/")

    query(moved, moved.move)
    moved.do("query.dismiss", entry=moved.move, ruling="The roads are good.")
    assert not moved.due("query/")
    assert moved.member("otto").search(["ruling"], "roads")
    with pytest.raises(Impossible, match="No query"):
        moved.do("query.dismiss", entry=moved.move, ruling="Again")

    query(moved, moved.move)
    moved.reverse(moved.move)
    assert not moved.due("query/")
    assert moved.state()["pieces"][moved.corps_key]["at"] == "lyon"
    with pytest.raises(Impossible, match="struck out"):
        query(moved, moved.move)


def test_it_lapses_when_the_move_is_rewound(moved):
    query(moved, moved.move)
    moved.rewind(moved.move - 1)

    assert not moved.due("query/")


def test_only_another_powers_move_can_be_queried(moved):
    note = moved.do("note", text="Hello").seq
    for entry, by, power in ((moved.move, "fran", "france"), (note, "otto", "austria"), (1, "otto", "austria")):
        with pytest.raises(Impossible, match="no move of another power"):
            query(moved, entry, by, power)
    with pytest.raises(Impossible, match="no entry 999"):
        query(moved, 999)
    with pytest.raises(NotYours):
        query(moved, moved.move, "otto", "spain")


def test_with_private_positions_only_an_open_fleets_move_can_be(moved):
    moved.do("settings", open_positions=False, open_fleets=True)
    voyage = march(moved, moved.piece("france", "Toulon", what="fleet", ships=5), "Marseille")

    for by in ("otto", "gm"):
        with pytest.raises(Impossible, match="that Austria can see"):
            query(moved, moved.move, by)
    query(moved, voyage)
    assert moved.due("query/", by="fran")


def test_a_power_has_at_most_five_open(moved):
    for goal in ("Lyon", "Paris", "Lille", "Metz", "Nancy"):
        query(moved, march(moved, moved.corps_key, goal))

    with pytest.raises(Impossible, match="at most 5"):
        query(moved, moved.move)
    assert query(moved, moved.move, "gm", "spain")


def test_play_goes_on_while_a_query_is_open(moved):
    to_frances_turn(moved)
    query(moved, moved.move)

    moved.do("turn.done", by="fran", power="france")

    assert "france" not in [power for item in moved.due() if item["kind"] == "turn" for power in item["powers"]]
    assert moved.due("query/")
