from collections import Counter
from itertools import product
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eia_campaign.engine.refusals import Forbidden
from eia_campaign.rules.companions.cov.bot.armies import GRANDE_ARMEE, Armies, Army
from eia_campaign.rules.companions.cov.bot.reserve import Movement, Reserve, by_lot
from tests.rules.companions.cov.bot.solitaire import GRANDE, aid


@pytest.mark.parametrize(("new", "grande", "kept"), [(1, 2, 0), (2, 3, 0), (3, 4, 0), (4, 4, 1)])
def test_new_units_fill_an_empty_army_and_bring_the_grande_armee_to_four(bot, new, grande, kept):
    bot.army(GRANDE, 2)
    bot.army("Italy", 0)
    bot.says("reserve", waiting=1, arrivals=new - 1)

    assert (bot.some("units"), bot.stock["reserve"]) == ({GRANDE: grande, "Italy": 1}, kept)


def test_no_overkill_stops_at_a_lead_of_three_and_the_next_key_space_gets_the_rest(bot):
    bot.army(GRANDE, 4, 9, "attacked", space="paris", support=1, other_drm=1)
    bot.army("Spain", 1, 9, "attacked", space="gascony")
    bot.army("Italy", 1, 9, "attacked")
    bot.says("reserve", waiting=6)

    assert bot.some("units") == {GRANDE: 8, "Spain": 3, "Italy": 1}


@pytest.mark.parametrize(("berthier", "against", "drawn"), [(False, 20, 4), (True, 20, 6), (True, 3, 1), (True, 2, 0)])
def test_four_more_units_or_six_with_berthier_come_from_armies_that_are_not_attacked(bot, berthier, against, drawn):
    bot.army(GRANDE, 4, against, "attacked", space="paris")
    bot.army("Italy", 9)
    bot.army("Spain", 12, 1, "attacked")
    bot.army("War of 1812", 15)
    bot.says("reserve", waiting=1, berthier=berthier)

    assert bot.some("units") == {GRANDE: 5 + drawn, "Italy": 9 - drawn, "Spain": 12, "War of 1812": 15}


def test_an_army_that_gives_keeps_one_unit_and_the_grande_armee_four(bot):
    bot.army(GRANDE, 5)
    bot.army("Italy", 2)
    bot.army("Elbe", 1, 9, "attacked", space="prussia")
    bot.says("reserve", waiting=0)

    assert bot.some("units") == {GRANDE: 4, "Italy": 1, "Elbe": 3}


def test_the_rest_go_by_lot_to_battles_and_then_to_the_grande_armee_past_its_lead(bot):
    bot.army(GRANDE, 4, 1, "attacked")
    bot.army("Italy", 2, 1, "attacked")
    bot.army("Spain", 2, 0, "attacking")
    bot.army("Elbe", 1, 9)
    moved = bot.do("cov.bot.reserve", waiting=5, dice={"reserve": [1], "reserve-2": [6]})

    assert bot.some("units") == {GRANDE: 6, "Italy": 4, "Spain": 3, "Elbe": 1}
    assert len(moved.entries[0].rolls) == 2


def test_france_moves_once_and_only_with_the_grande_armee_entered(bot):
    with pytest.raises(Forbidden, match="Enter the Grande"):
        bot.says("reserve", waiting=0)
    bot.army(GRANDE, 4)
    bot.says("reserve", waiting=0)
    with pytest.raises(Forbidden, match="this turn"):
        bot.says("reserve", waiting=0)


@pytest.mark.parametrize("count", range(1, 21))
def test_the_lot_favours_no_army(count):
    among, chosen = [Army(key=str(n), name=str(n), place=n) for n in range(count)], Counter()
    for faces in map(list, product(range(1, 7), repeat=2)):
        dice = SimpleNamespace(roll=lambda *_, faces=faces: SimpleNamespace(total=faces.pop()))
        try:
            chosen[by_lot(dice, among).key] += 1
        except IndexError:
            continue  # it wanted to roll again

    assert len(chosen) == count
    assert len(set(chosen.values())) == 1


ARMY = st.fixed_dictionaries(
    {
        "units": st.integers(0, 12),
        "allied_drm": st.integers(0, 20),
        "battle": st.sampled_from(["none", "attacked", "attacking"]),
        "space": st.sampled_from(["other", "saxony", "paris", "gascony"]),
    }
)


@given(st.lists(ARMY, min_size=1, max_size=6), st.integers(0, 20), st.sampled_from([4, 6]), st.randoms())
def test_no_unit_is_lost_or_made_and_none_leaves_a_battle(rows, reserve, transfers, random):
    before = [Army(key=str(n or GRANDE_ARMEE), name=str(n), place=n, **row) for n, row in enumerate(rows)]
    movement = Movement(aid(Reserve), aid(Armies), before, reserve)
    movement.make(transfers, random.choice)
    gains = {army: movement.armies[army.key].units - army.units for army in before}

    assert movement.reserve >= 0
    assert sum(gains.values()) == reserve - movement.reserve
    assert sum(gain for gain in gains.values() if gain < 0) >= -transfers
    assert all(not army.fights and army.units + gain >= 1 for army, gain in gains.items() if gain < 0)
