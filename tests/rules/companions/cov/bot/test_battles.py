import pytest

from eia_campaign.engine.refusals import Forbidden, Impossible, Malformed
from tests.driver import Api, browser, texts
from tests.rules.companions.cov.bot.solitaire import GRANDE


@pytest.mark.parametrize(
    ("more", "edge"),
    [({}, 0), ({"napoleon_drm": 3}, 3), ({"napoleon_drm": 3, "berthier_drm": 1}, 4), ({"key_space": True}, 4)],
)
@pytest.mark.parametrize(("die", "withdraw"), [(2, True), (3, False)])
def test_france_withdraws_only_on_a_difference_above_zero(bot, more, edge, die, withdraw):
    asked = {"allied_drm": 11 + edge, "french_drm": 8, "die": die, "paris": False, **more}
    entered = {name.replace("key_space", "hard_to_leave"): value for name, value in more.items()}
    army = bot.army(GRANDE, 4, 11 + edge, "attacked", other_drm=1, support=1, **entered)
    bot.says("withdrawal", army=army, dice={"withdrawal": [die]})

    assert Api("gm").send("calculators/cov-withdrawal/", asked).json()["withdraw"] is withdraw
    assert bot.armies("battle")[GRANDE] == ("withdrawn" if withdraw else "attacked")


@pytest.mark.parametrize(
    ("space", "fights"), [("saxony", True), ("alsace", True), ("gascony", True), ("prussia", False)]
)
def test_the_bot_knows_the_spaces_that_are_hard_to_leave(bot, space, fights):
    army = bot.army(GRANDE, 4, 9, "attacked", space=space)

    assert ("stands and fights" in bot.says("withdrawal", army=army, dice={"withdrawal": [1]})) is fights


def test_france_never_withdraws_from_paris(bot):
    decided = bot.do("cov.bot.withdrawal", army=bot.army(GRANDE, 1, 30, "attacked", space="paris"))
    asked = {"allied_drm": 30, "french_drm": 1, "paris": True}

    assert (bot.some("stands"), list(decided.entries[0].rolls)) == ({GRANDE: True}, [])
    assert Api("gm").send("calculators/cov-withdrawal/", asked).json()["withdraw"] is False
    assert Api("gm").send("calculators/cov-withdrawal/", asked | {"paris": False}).json()["field"] == "die"


def test_only_an_attacked_army_decides_and_it_does_so_once(bot):
    with pytest.raises(Impossible, match="not under attack"):
        bot.says("withdrawal", army=bot.army(GRANDE, 9, 1, "attacking"))
    army = bot.army(GRANDE, 9, 1, "attacked")
    bot.says("withdrawal", army=army)
    with pytest.raises(Forbidden, match="already"):
        bot.says("withdrawal", army=army)


@pytest.fixture
def fronts(bot):
    return bot.army(GRANDE, 5, 9, "attacked"), bot.army("Italy", 2, 9, "attacked")


@pytest.mark.parametrize(("in_italy", "chosen"), [(1, 0), (2, 0), (3, 1)])
def test_a_card_goes_where_it_does_most_and_in_a_tie_to_the_first_front(bot, fronts, in_italy, chosen):
    bot.card("Ney", {fronts[1]: in_italy, fronts[0]: 2})
    bot.says("assign")

    assert bot.cards == {"Ney": fronts[chosen]}


@pytest.mark.parametrize(("davout", "chosen"), [(6, 0), (7, 1)])
def test_a_card_with_a_choice_avoids_a_battle_at_minus_three(bot, fronts, davout, chosen):
    bot.card("Ney", {fronts[0]: 9, fronts[1]: 1})
    bot.card("Davout", {fronts[0]: davout})
    bot.says("assign")

    assert bot.cards == {"Davout": fronts[0], "Ney": fronts[chosen]}


def test_a_card_is_held_back_from_overkill_unless_there_is_a_single_battle(bot):
    grande, italy = bot.army(GRANDE, 9, 9, "attacked", napoleon_drm=3), bot.army("Italy", 9, 1, "attacked")
    bot.card("Ney", {grande: 2, italy: 2})
    assert "No overkill" in bot.says("assign")
    bot.army("Italy", 9, 1)
    bot.says("assign")

    assert bot.cards == {"Ney": grande}


@pytest.mark.parametrize(
    ("name", "napoleon", "assigned"), [(GRANDE, 0, 4), (GRANDE, 3, 5), ("Italy", 3, 3), ("War of 1812", 0, 3)]
)
def test_the_bot_keeps_to_the_limit_on_cards_with_its_strongest(solitaire, name, napoleon, assigned):
    bot = solitaire("cov.card-limits")
    army = bot.army(name, 4, 9, "attacked", napoleon_drm=napoleon)
    for worth in range(1, 7):
        bot.card(str(worth), {army: worth})
    bot.says("assign")

    assert sorted(int(card) for card, given in bot.cards.items() if given) == list(range(7 - assigned, 7))


def test_a_card_needs_a_battle_and_can_be_removed(bot, fronts):
    with pytest.raises(Malformed, match="at least one"):
        bot.card("Ney", {})
    bot.card("Ney", {fronts[0]: 1})
    bot.do("cov.bot.remove-card", card=str(bot.seq))

    assert bot.cards == {}


@pytest.mark.parametrize(
    ("card", "totals"),
    [
        ({"for_france": 2, "for_allies": 3}, "France +7, the Allies +9"),
        ({"for_france": 0, "for_allies": 3}, "France +5, the Allies +9"),
        ({"for_allies": 3}, "France +5, the Allies +12"),
    ],
)
def test_a_drawn_card_serves_france_first_and_else_the_allies(bot, fronts, card, totals):
    assert totals in bot.says("fog", army=fronts[0], name="Rain", later={fronts[1]: 1}, **card)
    assert bot.cards == {}


def test_a_drawn_card_is_kept_only_for_a_battle_still_to_come(bot, fronts):
    bot.says("assign")
    bot.says("fog", army=fronts[0], name="Eugène", later={fronts[1]: 2})

    assert "Discard" in bot.says("fog", army=fronts[1], name="Ney", later={fronts[0]: 2})
    assert bot.cards == {"Eugène": fronts[1]}


@pytest.mark.parametrize(("cards", "draws"), [(0, 1), (1, 1), (2, 2)])
def test_france_draws_for_each_card_that_it_plays_and_at_least_once(bot, fronts, cards, draws):
    for number in range(cards):
        bot.card(f"Marshal {number}", {fronts[0]: 1})
    bot.says("assign")
    said = [bot.says("fog", army=fronts[0], name="Talleyrand") for _ in range(draws)]

    assert f"France +{5 + cards}" in said[-1]
    with pytest.raises(Forbidden, match="Every card"):
        bot.says("fog", army=fronts[0], name="Talleyrand")


def test_cards_are_assigned_again_when_their_battle_is_off(bot, fronts):
    bot.card("Ney", {fronts[0]: 1, fronts[1]: 2})
    bot.says("assign")
    bot.says("withdrawal", army=fronts[1], dice={"withdrawal": [1]})
    with pytest.raises(Forbidden, match="Assign"):
        bot.says("fog", army=fronts[0], name="Rain")
    bot.says("assign")

    assert bot.cards == {"Ney": fronts[0]}


def test_without_a_bot_both_sides_draw_each_for_itself_first(record):
    game = record("cov", "cov.solo-fog")
    game.do("cov.fog.battle", french_cards=0, allied_cards=4)
    game.do("cov.fog.draw", name="Rain", for_france=1, for_allies=1)
    game.do("cov.fog.draw", name="Mud", for_france=2, for_allies=2)
    game.do("cov.fog.draw", name="Ney", for_france=4, later=True)
    game.do("cov.fog.draw", name="Hill", later=True)

    assert "Discard" in texts(game.do("cov.fog.draw", name="Talleyrand"))[0]
    assert game.state()["cov_fog"] == {
        "france": {"owed": 0, "drm": 5, "kept": []},
        "allies": {"owed": 0, "drm": 2, "kept": ["Hill"]},
    }
    assert "Kept this turn by the Allies: Hill" in browser("gm").get(game.url, follow=True).text
    with pytest.raises(Impossible, match="No draw"):
        game.do("cov.fog.draw", name="Soult")
