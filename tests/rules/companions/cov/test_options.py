import pytest
from hypothesis import given
from hypothesis import strategies as st

from eia_campaign.engine.refusals import Forbidden, Impossible, Malformed
from eia_campaign.rules.companions.cov.command_control import ControlCalculator
from tests.driver import Api, texts
from variants.companions import position_for


def said(outcome):
    return " ".join(texts(outcome))


def placed(game):
    return sorted(game.state()["cov_issues"])


def some(row):
    return {power: number for power, number in row.items() if number}


@pytest.mark.parametrize(("lead", "issues"), [(2, ["cov.ghent"]), (1, []), (0, []), (-1, []), (-2, ["cov.canada"])])
def test_a_lead_of_two_in_the_war_of_1812_places_that_sides_issue(record, lead, issues):
    game = record("cov", "cov.ghent", "cov.canada")
    game.do("turn.end", numbers={"war_of_1812": lead})

    assert placed(game) == issues


def test_an_issue_is_placed_afresh_each_turn_until_the_war_is_over(record):
    game = record("cov", "cov.ghent")
    with pytest.raises(Malformed, match="needed first: Britain's lead"):
        game.do("turn.end")
    game.do("cov.issues", numbers={"war_of_1812": 2})
    with pytest.raises(Impossible, match="already"):
        game.do("cov.issues")
    assert "Put Treaty of Ghent" in said(game.do("turn.end"))
    game.do("cov.mark", mark="war-of-1812-over")
    game.do("turn.end")

    assert placed(game) == []


@pytest.mark.parametrize("agreed", [[], ["cov.future-government-stays"]])
def test_the_future_government_waits_for_an_invasion_and_outlasts_it_only_by_agreement(record, agreed):
    game, seen = record("cov", "cov.future-government", *agreed), []
    for invaded in (None, True, False):
        if invaded is not None:
            game.do("cov.mark", mark="homeland", so=invaded)
        game.do("turn.end")
        seen.append(bool(placed(game)))

    assert seen == [False, True, bool(agreed)]


def test_the_ban_on_choosing_the_future_government_ends_for_good_with_the_first_invasion(record):
    game = record("cov", "cov.future-government")
    assert "Nobody can choose" in game.shown
    game.do("cov.mark", mark="homeland", so=True)
    game.do("cov.mark", mark="homeland", so=False)

    assert "Nobody can choose" not in game.shown


@pytest.mark.parametrize(
    ("die", "extra", "moved"),
    [(3, {}, False), (4, {}, True), (2, {"france": 1}, False), (2, {"france": 1, "russia": 1}, True)],
)
def test_the_pawn_moves_on_four_and_only_extra_resources_add(record, die, extra, moved):
    game = record("cov", "cov.pawn")
    game.do("cov.resources", numbers={"russia": 2, "france": 1})
    game.do("cov.pawn", power="russia", extra=extra, dice={"government": [die]})
    left = game.state()["cov_resources"]

    assert game.state()["cov_pawn"] == {"1": {"power": "russia", "moved": moved}}
    assert (left["russia"], left["france"]) == (1 - extra.get("russia", 0), 1 - extra.get("france", 0))
    with pytest.raises(Forbidden, match="this turn"):
        game.do("cov.pawn", power="russia")


def test_the_pawn_roll_takes_no_resource_that_is_lacking_or_spent_against_it(record):
    game = record("cov", "cov.pawn")
    game.do("cov.resources", numbers={"russia": 1})
    with pytest.raises(Forbidden, match="needs 2 resources and has 1"):
        game.do("cov.pawn", power="russia", extra={"russia": 1})
    with pytest.raises(Malformed):
        game.do("cov.pawn", power="russia", extra={"france": -1})


def test_replacements_are_counted_by_front_for_one_turn(record):
    game = record("cov", "cov.replacements")
    for front, units in (("a", 2), ("A", 1), ("B", 1)):
        game.do("cov.replacements", front=front, units=units)
    assert game.state()["cov_replacements"] == {"A": 3, "B": 1}
    game.do("turn.end")
    assert game.state()["cov_replacements"] == {}


@pytest.mark.parametrize("ending", ["turn.end", "game.end"])
@pytest.mark.parametrize(("units", "points"), [(0, -1), (3, -1), (4, 0), (11, 0), (12, 1)])
def test_the_grande_armee_scores_as_a_turn_or_the_game_ends(record, ending, units, points):
    game = record("cov", "cov.grande-armee")
    game.do(ending, numbers={"grande_armee": units})

    assert game.points["france"] == points


@pytest.mark.parametrize(
    ("numbers", "cause"), [({}, "needed first"), ({"grande_armee": -1}, "0 to 100"), ({"army": 1}, "are: grande_armee")]
)
def test_each_turn_asks_for_the_grande_armee_afresh(record, numbers, cause):
    game = record("cov", "cov.grande-armee")
    game.do("turn.end", numbers={"grande_armee": 12})
    with pytest.raises(Malformed, match=cause):
        game.do("turn.end", numbers=numbers)


@pytest.mark.parametrize(("options", "kept"), [([], {}), (["cov.treasury"], {"austria": 1, "france": 1})])
def test_one_resource_outlasts_its_turn_only_with_a_treasury(record, options, kept):
    game = record("cov", *options)
    game.do("cov.resources", numbers={"austria": 1, "france": 2})
    game.do("turn.end")

    assert some(game.state()["cov_resources"]) == kept


@pytest.mark.parametrize(
    ("first", "second", "resources", "points"),
    [
        ("table", "table", {"austria": 1, "britain": 1, "russia": 1}, {}),
        ("table", "unused", {}, {}),
        ("britain", "table", {}, {}),
        ("russia", "austria", {"austria": 1, "russia": 1}, {"britain": 1}),
        ("russia", "russia", {"russia": 2}, {}),
        ("austria", "france", {"austria": 1, "france": 1}, {"britain": -1}),
        ("france", "france", {"france": 2}, {"britain": -1, "france": 1}),
    ],
)
def test_british_aid_pays_once_a_turn_by_where_its_markers_are(record, first, second, resources, points):
    game = record("cov", "cov.british-aid")
    game.do("cov.aid", first=first, second=second)

    assert (some(game.state()["cov_resources"]), some(game.points)) == (resources, points)
    with pytest.raises(Forbidden, match="this turn"):
        game.do("cov.aid", first=first, second=second)


@pytest.mark.parametrize(
    ("side", "units", "paris", "die", "drm"),
    [
        ("allied", 12, True, 6, 0),
        ("allied", 13, False, 1, -1),
        ("allied", 13, False, 4, -2),
        ("allied", 13, False, 5, -3),
        ("allied", 13, True, 5, -5),
        ("french", 13, True, 5, -3),
    ],
)
def test_command_control_costs_half_a_die_above_twelve_units(db, side, units, paris, die, drm):
    sent = {"side": side, "units": units, "napoleon_in_paris": paris, "die": die}

    assert Api("gm").send("calculators/cov-command-control/", sent).json()["drm"] == drm


@given(st.integers(0, 40), st.booleans(), st.integers(1, 6))
def test_command_control_never_helps_and_never_favours_the_allies(units, paris, die):
    allied, french = (
        ControlCalculator(side=side, units=units, napoleon_in_paris=paris, die=die)
        .work(position_for(ControlCalculator))
        .values["drm"]
        for side in ("allied", "french")
    )
    assert -die <= allied <= french <= 0


def test_only_the_side_with_too_many_units_rolls_for_control(record):
    game = record("cov", "cov.command-control")
    entry = game.do("cov.command_control", allied_units=13, french_units=12, dice={"allied": [3]}).entries[-1]

    assert (entry.title, len(entry.rolls)) == ("Command control: Allied −2, French 0", 1)


@pytest.mark.parametrize(("emptied", "france", "russia"), [("french", -1, 1), ("allied", 1, -1), ("both", -1, -1)])
def test_the_last_unit_costs_a_point_and_gives_one_unless_both_are_gone(record, emptied, france, russia):
    game = record("cov", "cov.last-unit")
    game.do("cov.last_unit", ally="russia", emptied=emptied)

    assert some(game.points) == {"france": france, "russia": russia}


def test_the_french_fall_back_two_spaces_only_on_the_two_russian_tracks(record):
    game = record("cov", "cov.double-retreat")

    assert "Poland to Saxony, and the Allies into Silesia" in said(game.do("cov.double_retreat", track="A"))
    assert "East Prussia to Pomerania, and the Allies into Prussia" in said(game.do("cov.double_retreat", track="B"))
    with pytest.raises(Malformed):
        game.do("cov.double_retreat", track="C")


@pytest.mark.parametrize(
    ("place", "generalissimo", "napoleon", "allied", "french"),
    [
        ("front_a", True, False, 6, 4),
        ("front_a", False, True, 4, 6),
        ("other", True, True, 4, 4),
        ("war_of_1812", True, True, 3, 3),
        ("denmark", False, False, 3, 3),
    ],
)
def test_a_side_plays_cards_up_to_its_limit_and_no_more(record, place, generalissimo, napoleon, allied, french):
    game = record("cov", "cov.card-limits")
    battle = {"place": place, "generalissimo": generalissimo, "napoleon": napoleon}
    game.do("cov.cards", **battle, allied_cards=allied, french_cards=french)
    for too_many in ({"allied_cards": allied + 1}, {"french_cards": french + 1}):
        with pytest.raises(Forbidden):
            game.do("cov.cards", **battle, **too_many)


@pytest.mark.parametrize(
    ("france", "surrendered", "winner"), [(6, False, "france"), (5, False, "russia"), (8, True, "russia")]
)
def test_france_wins_if_napoleon_survives_and_it_is_not_last(record, france, surrendered, winner):
    game = record("cov", "cov.french-victory", "cov.no-survival-bonus")
    game.score(austria=5, britain=7, russia=9, france=france)
    if surrendered:
        game.do("cov.mark", mark="surrendered")
    game.do("game.end")

    assert (game.state()["winners"], game.points["france"]) == ([winner], france)


def test_without_the_inner_option_the_survival_bonus_is_asked_for_and_counts(record):
    game = record("cov", "cov.french-victory")
    game.score(austria=5, britain=7, russia=9, france=4)
    with pytest.raises(Malformed, match="survival"):
        game.do("game.end")
    game.do("game.end", numbers={"survival_bonus": 2})

    assert (game.state()["winners"], game.points["france"]) == (["france"], 6)


def test_resources_that_are_gone_cannot_be_taken_back(record):
    game = record("cov", "cov.british-aid")
    paid = game.do("cov.aid", first="russia", second="unused").seq
    game.do("cov.resources", numbers={"russia": 0})
    with pytest.raises(Impossible):
        game.reverse(paid)
