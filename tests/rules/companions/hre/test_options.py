import pytest

from eia_campaign.engine.refusals import Forbidden, Impossible
from tests.driver import Api, texts
from variants.companions import catalogue


@pytest.fixture
def hre(record):
    game = record("hre", *catalogue("hre").options)
    game.do("hre.emperor", power="austria")
    return game


def move(game, **more):
    states = {"loser": "Bohemia", "loser_held_by": "austria", "gainer": "Bavaria", "gainer_held_by": "austria"}
    return game.do("hre.electorate", **states | {"tax": 3, "vote_won": True} | more)


@pytest.mark.parametrize("more", [{}, {"tax": 0, "archbishopric": True}])
def test_an_electorate_goes_to_a_state_of_tax_three_or_an_archbishopric(hre, more):
    move(hre, **more)

    assert {key: each["votes"] for key, each in hre.state()["hre_electorates"].items()} == {
        "bavaria": True,
        "bohemia": False,
    }
    with pytest.raises(Forbidden, match="no longer"):
        move(hre, gainer="Hesse")


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({"tax": 2}, "tax value of 3"),
        ({"vote_won": False}, "vote"),
        ({"loser_held_by": "sweden"}, "controls Bohemia"),
        ({"gainer_held_by": "sweden"}, "controls Bavaria"),
    ],
)
def test_each_condition_for_moving_an_electorate_is_needed(hre, more, cause):
    with pytest.raises(Forbidden, match=cause):
        move(hre, **more)


def test_an_ally_counts_for_an_electorate_and_a_treaty_partner_does_not(hre):
    hre.do("hre.battle", attacker="austria", defender="bavaria")
    hre.do("hre.treaty", powers=["austria", "bavaria"])
    with pytest.raises(Forbidden):
        move(hre, gainer_held_by="bavaria")

    hre.do("hre.ally", powers=["austria", "bavaria"])
    assert "Bavaria is now an electorate." in texts(move(hre, gainer_held_by="bavaria"))


@pytest.mark.parametrize(
    ("strength", "turn", "crowns"),
    [(0, 1, 10), (14, 1, 10), (15, 1, 15), (20, 1, 15), (21, 6, 20), (0, 6, 10), (0, 7, None)],
)
def test_french_income_follows_its_strength_through_turn_six(record, strength, turn, crowns):
    game = record("hre", "hre.french-income", turn=turn)
    game.do("hre.income", strength=strength)

    assert game.state()["hre_french_income"].get(str(turn)) == crowns
    assert (
        Api("gm").send("calculators/hre-french-income/", {"strength": strength, "turn": turn}).json()["crowns"]
        == crowns
    )


def test_a_retreat_to_a_friendly_province_rolls_for_attrition_and_any_other_does_not(hre):
    friendly = hre.do("hre.retreat", power="spain", modifier=-1, dice={"attrition": [4]})

    assert "no hits" in texts(friendly)[0]
    assert "makes 3" in texts(friendly)[0]
    assert hre.do("hre.retreat", power="spain", friendly=False).entries[0].rolls == ()


def test_a_treaty_needs_a_battle_except_between_spain_and_the_palatinate(hre):
    hre.do("hre.treaty", powers=["spain", "palatinate"])
    with pytest.raises(Forbidden, match="not fought"):
        hre.do("hre.treaty", powers=["spain", "france"])

    hre.do("hre.ground", attacker="france", defender="spain")
    hre.do("hre.treaty", powers=["spain", "france"])
    assert set(hre.state()["hre_treaties"]) == {"france/spain", "palatinate/spain"}


def test_a_treaty_needs_no_allys_consent_and_a_second_alliance_does(hre):
    hre.do("hre.ally", powers=["austria", "spain"])
    hre.do("hre.treaty", powers=["spain", "palatinate"])
    with pytest.raises(Forbidden, match="Austria must consent"):
        hre.do("hre.ally", powers=["spain", "bavaria"])

    hre.do("hre.ally", powers=["spain", "bavaria", "austria"])
    hre.do("hre.leave", power="spain")
    assert list(hre.state()["hre_alliances"]) == ["austria/bavaria"]


def test_a_treaty_forbids_battle_through_its_last_turn(hre):
    hre.do("hre.treaty", powers=["spain", "palatinate"], through=2)
    hre.do("turn.end")
    for type, fields in (
        ("hre.ground", {"attacker": "spain", "defender": "palatinate"}),
        ("hre.treaty_end", {"treaty": "palatinate/spain"}),
    ):
        with pytest.raises(Forbidden, match="treaty"):
            hre.do(type, **fields)

    hre.do("turn.end")
    assert hre.do("hre.battle", attacker="spain", defender="palatinate").entries[0].title == "Spain fights Palatinate"


@pytest.mark.parametrize(
    ("attacker", "defender", "die", "chooser"),
    [
        (0, 0, 4, "Spain"),
        (0, 0, 5, "France"),
        (2, 2, 4, "Spain"),
        (2, 2, 5, "France"),
        (2, 1, 3, "France"),  # by all his pluses, not by the difference
        (2, 1, 2, "Spain"),
        (1, 2, 6, "Spain"),
        (0, 1, 6, "France"),
    ],
)
def test_the_die_and_the_better_leader_say_who_chooses_the_ground(hre, attacker, defender, die, chooser):
    sides = {"attacker": "france", "defender": "spain", "attacker_pluses": attacker, "defender_pluses": defender}

    assert hre.do("hre.ground", **sides, dice={"ground": [die]}).entries[0].title == f"{chooser} chooses the ground"


@pytest.mark.parametrize(("austria", "spain"), [(9, -5), (10, 0), (11, 0), (20, 0), (21, 5)])
def test_spain_shares_austrias_fortune(hre, austria, spain):
    hre.score(austria=austria)
    hre.do("game.end")

    assert (hre.points["austria"], hre.points["spain"]) == (austria, spain)
    assert Api("gm").send("calculators/hre-spanish-bonus/", {"austrian_vp": austria}).json()["vp"] == spain


@pytest.mark.parametrize(("last_emperor", "austria", "spain"), [("austria", 21, 5), ("bavaria", 16, 0)])
def test_the_kings_points_go_only_to_an_emperor_who_won_that_vote_and_count_for_spain(
    hre, last_emperor, austria, spain
):
    hre.score(austria=16)
    hre.do("hre.king", vote_won=True)
    if last_emperor != "austria":
        hre.do("hre.emperor", power=last_emperor)
    hre.do("game.end")

    assert [hre.points[power] for power in ("austria", "spain", "bavaria")] == [austria, spain, 0]
    assert hre.state()["winners"] == ["austria"]


def test_an_option_that_is_not_chosen_does_nothing(record):
    game = record("hre")
    with pytest.raises(Impossible):
        game.do("hre.treaty", powers=["spain", "palatinate"])
    game.do("game.end")

    assert game.points["spain"] == 0
