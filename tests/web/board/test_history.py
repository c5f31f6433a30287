import pytest

from eia_campaign.engine.refusals import NotFound
from eia_campaign.web.board.counters import piles_of
from eia_campaign.web.board.history import arrows_of, last_arrows, position_after, steps_of
from eia_campaign.web.shared.page import position_of

MISCOUNTED = {
    "what": "corps",
    "counter": "I Corps",
    "place": "Metz",
    "factors": {"infantry": 3},
    "reason": "Miscounted",
}


def march(game, piece, to, power="france", **more):
    row = {"piece": piece, "to": to, "feeding": "none", **more}
    return game.do("orders.send", power=power, rows=[row]).seq


def steps(game, by="otto", months_ago=0):
    member = game.member(by)
    return [step.seq for step in steps_of(member, member.campaign.period - months_ago)]


def routes(arrows):
    return [" ".join(place.id for place in arrow.places) for arrow in arrows]


def last_routes(game, by="otto"):
    member = game.member(by)
    return routes(last_arrows(member, position_of(member)))


def places_after(game, seq, by="otto"):
    return set(piles_of(position_after(game.member(by), seq)))


@pytest.fixture
def corps(seated):
    return seated.piece("france", "Paris", "I Corps", infantry=9)


def test_a_month_is_stepped_through_by_the_entries_that_moved_something(seated, corps):
    seated.adjust("france", money=5)
    first = march(seated, corps, "Metz", via=["Reims"])
    seated.do("piece.set", power="france", piece=corps, **MISCOUNTED)
    second = seated.do("forces.move", power="france", pieces=[corps], to="Strasbourg").seq
    seated.to("1796-09")
    otto = seated.member("otto")
    opening = otto.periods()[0]

    assert [step.seq for step in steps_of(otto, opening)] == [1, int(corps), first, second]
    assert [places_after(seated, seq) for seq in (1, first, second)] == [set(), {"metz"}, {"strasbourg"}]
    (arrow,) = arrows_of(otto, position_after(otto, first), first)
    assert (arrow.power, routes([arrow]), arrow.has_report) == ("france", ["paris reims metz"], True)
    for seq in (first + 1, 0, 10**6):
        with pytest.raises(NotFound):
            position_after(otto, seq)
