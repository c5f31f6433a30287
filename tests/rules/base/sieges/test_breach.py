"""The siege roll: +1 against fewer factors than spires, −1 a fleche, 5 breaches, and 1 allows a sortie."""

import pytest

from eia_campaign.engine.refusals import Forbidden, Impossible, NotYours
from tests.driver import points, texts
from tests.rules.fighting import Battle


@pytest.mark.parametrize(
    ("factors", "die", "walls"),
    [
        (3, 6, "breached"),
        (3, 5, "hold"),
        (2, 5, "breached"),
        (2, 4, "hold"),
        (3, 3, "hold"),
        (3, 2, "sortie"),
        (2, 2, "hold"),
        (2, 1, "sortie"),
    ],
)
def test_the_roll_at_its_edges(prague, factors, die, walls):
    prague.garrison(infantry=factors)
    prague.lay()
    rolled = prague.roll(die)

    assert prague.walls == walls
    assert all(change.provisional for change in rolled.changes if change.text)


def test_it_is_rolled_once_a_month_by_the_besieger(prague):
    prague.lay()
    with pytest.raises(NotYours):
        prague.do("siege.breach", by="otto")
    prague.do("siege.breach", by="fran")
    with pytest.raises(Forbidden, match="this month"):
        prague.roll(6)

    prague.game.to("1796-08")
    prague.roll(6)
    assert prague.walls == "breached"


def test_the_besieger_learns_no_more_than_the_roll_must_tell(prague):
    game = prague.game
    game.do("settings", players_type_dice=True)
    prague.lay()
    before = game.seq
    seen = []
    for factors in (1, 15):
        prague.garrison(infantry=factors)
        previews = [prague.do("siege.breach", by="fran", preview=True, dice=dice) for dice in ({}, {"breach": [5]})]
        rolled = prague.do("siege.breach", by="fran", dice={"breach": [4]})
        seen.append([each.changes for each in (*previews, rolled)])
        game.rewind(before)

    assert seen[0] == seen[1]


@pytest.mark.parametrize(("under", "walls"), [(True, "breached"), (False, "hold")])
def test_a_garrison_on_paper_is_asked_only_if_the_roll_turns_on_it(prague, under, walls):
    prague.lay()
    prague.roll(5)
    (item,) = prague.game.due("siege/prague", by="otto")
    assert item["powers"] == ["austria"]
    with pytest.raises(NotYours):
        prague.do("siege.garrison", by="fran", under_garrisoned=True)

    prague.do("siege.garrison", by="otto", under_garrisoned=under)
    assert prague.walls == walls

    prague.game.to("1796-08")
    prague.roll(4)
    with pytest.raises(Impossible, match="No siege roll waits"):
        prague.do("siege.garrison", by="otto", under_garrisoned=True)


def test_a_player_assaults_once_and_only_in_the_month_of_a_breach(prague):
    game = prague.game
    prague.lay()
    prague.roll(6)
    assault = Battle(game, prague.do("siege.assault", by="fran").seq)
    assault.do("battle.call_off", reason="Enough")
    with pytest.raises(Forbidden, match="has been assaulted"):
        prague.do("siege.assault", by="fran")

    game.to("1796-08")
    with pytest.raises(Forbidden, match="needs a breach"):
        prague.do("siege.assault", by="fran")
    assert prague.do("siege.assault").entries[0].title == "France assaults Prague"


def test_a_reversal_does_not_bring_back_an_assault_whose_siege_is_over(prague):
    game = prague.game
    prague.lay()
    called_off = Battle(game, prague.do("siege.assault").seq).do("battle.call_off", reason="Enough")
    lifted = prague.do("siege.lift")

    with pytest.raises(Impossible, match="That siege has ended since"):
        game.reverse(called_off.seq)

    game.reverse(lifted.seq)
    game.reverse(called_off.seq)
    assert [battle["kind"] for battle in game.state()["battles"].values()] == ["assault"]


def test_under_nebo_he_breaks_in_without_it(nebo):
    nebo.seat(france="fran")
    with pytest.raises(Impossible, match="without a roll") as refusal:
        nebo.do("siege.breach", siege="mantua")

    assert refusal.value.rule == "NEBO §11"
    assert nebo.do("siege.assault", by="fran", siege="mantua").entries[0].title == "France assaults Mantua"


def test_a_garrison_destroyed_as_both_sides_break_loses_the_city(prague):
    prague.lay()
    assault = Battle(prague.game, prague.do("siege.assault").seq)
    assault.muster("france", [], {"militia": 30})
    assault.muster("austria", [], {"militia": 1}, {"corps": 0})
    assault.round(6, 6)

    attacker = assault.state["attacker"]
    assert float(attacker["morale_lost"]) >= float(attacker["morale"])
    assert points(assault.end()) == {"france": 1}
    assert not prague.is_on


def sortie(prague, besiegers):
    prague.roll(1)
    battle = Battle(prague.game, prague.do("siege.sortie", by="otto").seq)
    battle.do("battle.muster", power="austria", all_there=True)
    battle.muster("france", [], besiegers)
    return battle


def test_a_sortie_needs_its_roll_and_lifts_the_siege_if_it_wins(prague):
    garrison = prague.garrison(infantry=15)
    prague.lay()
    with pytest.raises(Forbidden, match="No siege roll"):
        prague.do("siege.sortie", by="otto")
    battle = sortie(prague, {"militia": 2})
    battle.round(6, 1)

    assert points(battle.end()) == {}
    assert not prague.is_on
    assert prague.game.state()["pieces"][garrison]["stance"] == "city"


def test_a_garrison_that_is_beaten_back_stays_besieged(prague):
    prague.garrison(militia=15)
    prague.lay()
    battle = sortie(prague, {"infantry": 10})
    battle.round(1, 6)
    battle.end()

    assert prague.is_on
    with pytest.raises(Forbidden, match="has made its sortie"):
        prague.do("siege.sortie", by="otto")


def test_a_garrison_that_dies_in_its_sortie_leaves_the_city_open(prague):
    prague.garrison(militia=1)
    prague.game.piece("austria", "Vienna", infantry=5)
    prague.lay()
    battle = sortie(prague, {"infantry": 30})
    battle.round(1, 6)

    assert "Nobody is left in Prague, so it falls to France." in texts(battle.end())
