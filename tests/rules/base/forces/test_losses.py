from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eia_campaign.engine.refusals import Impossible, NotYours
from eia_campaign.rules.base.forces.losses import Loss, by_unit, cheapest, worth
from tests.driver import browser
from tests.rules.fighting import Battle

PURSUIT = {"infantry": 3, "guard": 3, "militia": 6}
THERE = {"1.militia": 2, "1.infantry": 4, "2.infantry": 7, "2.guard": 1, "2.cavalry": 2}


def loss(count, **terms):
    return Loss(power="france", pieces=("1", "2"), count=count, cause="the test", rule="", **terms)


@pytest.mark.parametrize(
    ("owed", "taken"),
    [
        (loss(2), {"1.militia": 2}),
        (loss(5), {"1.militia": 2, "2.infantry": 3}),
        (loss(2, must={"cavalry": 1}), {"2.cavalry": 1, "1.militia": 1}),
        (loss(14), {"1.militia": 2, "1.infantry": 4, "2.infantry": 7, "2.guard": 1}),
        (loss(1, per_loss=PURSUIT), {"2.infantry": 3}),  # two militia make no loss, so they are spared
        (loss(99), THERE),
    ],
)
def test_the_cheapest_are_lost_after_those_that_must_be(owed, taken):
    assert cheapest(owed, THERE) == taken


@given(st.dictionaries(st.sampled_from(list(THERE)), st.integers(1, 14), min_size=1), st.integers(1, 9), st.booleans())
def test_the_cheapest_make_the_loss_with_nothing_to_spare(there, count, pursued):
    owed = loss(count, per_loss=PURSUIT) if pursued else loss(count, must={"cavalry": 1})
    taken = Counter(cheapest(owed, there))

    assert taken <= Counter(there)
    assert worth(owed, taken) == count or taken == there
    assert all(worth(owed, taken - Counter([cell])) < count for cell in taken)
    assert pursued or bool(by_unit(taken)["cavalry"]) == ("2.cavalry" in there)


def test_a_power_loses_its_cheapest_with_one_command_and_no_rival_can_do_it_for_him(seated):
    troops = {"infantry": 20, "militia": 20}
    battle = Battle.begin(seated, ("france", [], troops), ("austria", [], troops))
    battle.round(4, 4)
    with pytest.raises(NotYours):
        battle.do("battle.lose_cheapest", by="otto", power="france")
    battle.do("battle.lose_cheapest", by="fran", power="france")

    (french,) = (piece["factors"] for piece in seated.state()["pieces"].values() if piece["power"] == "france")
    assert french == {"infantry": 20, "militia": 18}  # Austria fires at −1, and a 3 on table 3-1 is 5% of 40
    assert seated.due("battle/")[0]["powers"] == ["austria"]
    with pytest.raises(Impossible, match="no losses to choose"):
        battle.do("battle.lose_cheapest", by="fran", power="france")


def test_the_losses_of_a_recorded_battle_can_be_the_cheapest_too(game):
    key = game.piece("austria", "Lodi", infantry=6, militia=2, cavalry=1)
    game.battle(("france", None, [10]), ("austria", None, [9], {"losses": 3}))
    game.do(**game.due("loss/")[0]["answers"][1]["command"])

    assert game.state()["pieces"][key]["factors"] == {"infantry": 5, "cavalry": 1}


def test_a_besieged_garrison_does_not_march_out_to_a_battle_in_the_field(game):
    game.piece("austria", "Mantua", what="garrison", infantry=6)
    corps = game.piece("austria", "Mantua area", infantry=9)
    game.do("siege.set", place="Mantua", besieger="france", defender="austria", spires=1, fleches=2)
    battle = game.do("battle.begin", place="Mantua area", attacker="france", defender="austria").seq
    game.do("battle.muster", battle=str(battle), power="austria", all_there=True)

    assert [row["pieces"] for row in game.campaign.state["troops"].values()] == [[corps]]


def test_a_battles_loss_is_one_item_for_its_owner_and_only_a_wait_for_his_enemy(seated):
    troops = {"infantry": 20, "militia": 20}
    Battle.begin(seated, ("france", [], troops), ("austria", [], troops)).round(4, 4)

    def due(name):
        items = browser(name).get(f"{seated.url}battles/").context["due"]
        return {(item.id.partition("/")[0], *item.powers, len(item.answers)) for item in items}

    assert due("gm") == {("loss", "france", 2), ("loss", "austria", 2)}
    assert due("fran") == {("loss", "france", 2), ("battle", "austria", 0)}
