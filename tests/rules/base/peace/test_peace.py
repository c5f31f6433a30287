import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eia_campaign.engine.refusals import FigureNeeded, Forbidden, Impossible, Malformed, NotYours
from tests.driver import Game, account, points

A = ["A.1", "A.2", "A.3", "A.4", "A.5"]
B = ["B.1", "B.2", "B.3", "B.4", "B.5", "B.6", "B.7"]


@pytest.mark.parametrize(
    ("kind", "france", "each"),
    [("informal", 0, 0), ("conditional", -5, 3), ("unconditional", -8, 5),
     ("conditional_without_victory", -2, -2), ("unconditional_without_victory", -10, -5)],
)  # fmt: skip
def test_the_price_of_each_kind_of_peace_with_two_enemies(game, kind, france, each):
    moved = points(game.peace(kind, "france", "austria", "britain"))

    assert [moved.get(power, 0) for power in ("france", "austria", "britain")] == [france, each, each]
    assert game.state()["wars"] == []
    assert len(game.treaties("truce")) == (0 if kind == "informal" else 2)


def test_a_peace_of_december_1805_allows_war_in_july_1807(start):
    game = start("1805-12")
    game.peace("conditional", "austria", "france")

    game.to("1807-06")
    for pair in (("austria", "france"), ("france", "austria")):
        with pytest.raises(Forbidden, match="until July 1807 opens"):
            game.declare(*pair)
    game.to("1807-07")
    game.declare("france", "austria")


@pytest.mark.parametrize(("term", "last", "free"), [("B.2", "1798-07", "1798-08"), ("C.2", "1799-07", "1799-08")])
def test_a_longer_peace_binds_only_the_loser(game, term, last, free):
    game.peace("unconditional", "austria", "france")
    game.pick(term)

    game.to(last)
    game.declare("france", "austria", preview=True)
    with pytest.raises(Forbidden):
        game.declare("austria", "france")
    game.to(free)
    game.declare("austria", "france")


@pytest.mark.parametrize(("block", "blocked"), [("A.1", "B.1"), ("A.2", "B.3"), ("A.3", "B.2"), ("A.4", "B.6")])
def test_the_loser_blocks_one_term(game, block, blocked):
    game.peace("conditional", "austria", "france")
    assert game.terms_offered() == ("austria", A)
    game.pick(block)

    assert game.terms_offered() == ("france", [term for term in B if term != blocked])
    for term in (blocked, "C.6", "A.5"):
        with pytest.raises(Forbidden):
            game.pick(term)


def test_a5_leaves_two_minors_but_no_province(game):
    game.peace("conditional", "france", "austria")
    game.pick("A.5")

    for too_much in ({"details": "Alsace"}, {"minors": ["lombardy", "piedmont", "holland"]}):
        with pytest.raises(Forbidden):
            game.pick("B.7", **too_much)
    with pytest.raises(Impossible, match="does not hold Malta"):
        game.pick("B.7", minors=["malta"])
    game.pick("B.7", minors=["lombardy", "holland"])
    assert game.state()["minors"]["holland"].items() >= {"status": "free_state", "controller": "austria"}.items()


def test_joint_victors_take_turns_each_from_its_own_seat(seated):
    seated.peace("unconditional", "france", "britain", "austria")
    with pytest.raises(NotYours):
        seated.pick("B.5", by="otto")

    order = []
    while seated.due("terms/"):
        order.append(seated.terms_offered()[0])
        seated.pick("none", by="otto" if order[-1] == "austria" else "gm")
    assert order == ["britain", "austria"] * 3


def test_each_side_of_a_conditional_peace_without_victory_picks_two_blocks_and_then_one_term(game):
    game.peace("conditional_without_victory", "austria", "france")
    for term in ("A.1", "A.2", "A.3", "A.4"):
        game.pick(term)

    assert game.terms_offered() == ("austria", ["B.1", "B.3", "B.4", "B.5", "B.7"])
    game.pick("B.4")
    assert game.terms_offered() == ("france", ["B.2", "B.4", "B.5", "B.6", "B.7"])
    game.pick("B.4")
    assert game.due("terms/") == []


DETAILS = {"B.7": {"details": "Tyrol"}, "C.6": {"leader": "charles"}, "C.8": {"minors": ["corfu"]}} | {
    term: {"details": "As agreed"} for term in ("C.1", "C.3", "C.4", "C.7", "C.9")
}


@pytest.mark.django_db
@settings(max_examples=20)
@given(st.randoms(use_true_random=False))
def test_whatever_is_picked_from_what_is_offered_makes_a_legal_set(random):
    game, picked = Game.start(account("gm")), []
    game.peace("unconditional", "austria", "france")
    while game.due("terms/"):
        picked.append(random.choice(game.terms_offered()[1]))
        game.pick(picked[-1], **DETAILS.get(picked[-1], {}))

    assert len(set(picked)) == 3
    assert not any(pair <= set(picked) for pair in ({"B.1", "B.4"}, {"B.1", "C.1"}, {"B.2", "C.2"}, {"B.3", "C.3"}))


@pytest.mark.parametrize("pair", [("B.1", "B.4"), ("B.1", "C.1"), ("B.2", "C.2"), ("B.3", "C.3")])
@pytest.mark.parametrize("order", [1, -1])
def test_terms_that_do_not_go_together(game, pair, order):
    first, second = pair[::order]
    game.peace("unconditional", "austria", "france")
    game.pick(first, **DETAILS.get(first, {}))

    assert second not in game.terms_offered()[1]


def test_c6_removes_one_of_the_losers_leaders(game):
    game.peace("unconditional", "austria", "france")
    with pytest.raises(Impossible, match="does not serve Austria"):
        game.pick("C.6", leader="york")
    with pytest.raises(Malformed):
        game.pick("C.6")

    game.pick("C.6", leader="charles")
    assert game.state()["leaders"]["charles"].items() >= {"state": "removed", "cause": "peace"}.items()


def test_a_marriage_earns_two_and_one_and_timed_terms_run_out(game):
    game.peace("unconditional", "austria", "france")
    assert points(game.pick("B.5")) == {"france": 2, "austria": 1}
    game.pick("B.4"), game.pick("B.6")

    for month, kinds in [("1797-07", 4), ("1797-08", 3), ("1798-01", 3), ("1798-02", 1)]:
        game.to(month)
        assert len(game.state()["treaties"]) == kinds, month


@pytest.mark.parametrize(
    ("instalments", "payments"), [(False, {"1796-09": 16}), (True, {"1796-09": 11, "1796-12": 11})]
)
def test_reparations_are_half_once_or_a_third_twice_rounded_up(game, instalments, payments):
    game.war("spain", "france"), game.adjust("spain", money=50)
    game.peace("unconditional", "spain", "france")
    game.pick("B.3", instalments=instalments)
    assert game.due("debt/") == []

    for month, amount in payments.items():
        game.to(month)
        (debt,) = game.due("debt/")
        assert points(game.do(**debt["answers"][0]["command"]), "money") == {"spain": -amount, "france": amount}


def test_reparations_ask_for_a_home_income_that_is_unknown(start):
    game = start("1796-09")
    game.peace("unconditional", "austria", "france")
    game.pick("B.3")

    with pytest.raises(FigureNeeded, match="Austria: home income"):
        game.do(**game.due("debt/")[0]["answers"][0]["command"])


def test_c10a_stops_britains_deduction_until_c10b(game):
    def deduct():
        game.do("vp.deduct", power="britain", from_="france", points=1)

    game.peace("unconditional", "austria", "france")
    assert not {"C.10.a", "C.10.b"} & set(game.terms_offered()[1])
    for _ in range(3):
        game.pick("none")
    game.peace("unconditional", "britain", "france")
    game.pick("C.10.a"), game.pick("none"), game.pick("none")
    game.war("britain", "france")
    with pytest.raises(Impossible, match="cannot deduct"):
        deduct()

    game.peace("unconditional", "france", "britain")
    game.pick("C.10.b")
    game.war("britain", "france")
    deduct()


def test_c10a_needs_a_surrender(game):
    game.peace("unconditional_without_victory", "france", "britain")

    assert "C.10.a" not in game.terms_offered()[1]


def test_under_no_ceding_territory_moves_only_by_a_formal_peace(start):
    game = start(no_ceding=True)
    with pytest.raises(Forbidden, match="formal peace"):
        game.do("minor.cede", minor="corfu", to="russia")

    game.peace("unconditional_without_victory", "france", "austria")
    game.pick("C.8", minors=["corfu"])
    assert game.state()["minors"]["corfu"]["controller"] == "france"


def test_the_limits_leave_france_and_britain_only_an_unconditional_peace(start):
    game = start(franco_british_limits=True)
    for kind in ("informal", "conditional", "conditional_without_victory"):
        game.peace(kind, "france", "austria", preview=True)
        with pytest.raises(Forbidden, match="only an unconditional"):
            game.peace(kind, "france", "austria", "britain")

    game.peace("unconditional", "britain", "france", preview=True)
    game.peace("unconditional_without_victory", "france", "britain")


def test_each_addition_of_1796_has_a_switch(start):
    game = start(peace_without_victory=False, deduction_terms=False)
    with pytest.raises(Malformed):
        game.peace("conditional_without_victory", "austria", "france")

    game.peace("unconditional", "britain", "france")
    assert "C.10.a" not in game.terms_offered()[1]
