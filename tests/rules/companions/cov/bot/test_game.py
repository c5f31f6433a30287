import pytest

from eia_campaign.engine.refusals import Malformed
from tests.driver import texts
from tests.rules.companions.cov.bot.solitaire import GRANDE

ALLIES = ["austria", "britain", "russia"]


@pytest.mark.parametrize(("last", "winners"), [(41, ALLIES), (40, ["france"]), (39, ["france"])])
def test_the_player_wins_only_by_driving_france_to_fourth_place(bot, last, winners):
    bot.score(france=40, austria=last, britain=60, russia=70)
    bot.do("game.end")

    assert bot.state()["winners"] == winners


@pytest.mark.parametrize(("leader", "winners"), [(20, ALLIES), (19, ["france"]), (60, ALLIES)])
def test_in_spring_1813_the_leading_ally_may_trail_by_thirty(solitaire, leader, winners):
    bot = solitaire("cov.bot.spring-1813")
    bot.score(france=50, britain=leader)
    (verdict,) = (text for text in texts(bot.do("game.end")) if "Against the bot" in text)

    assert bot.state()["winners"] == winners
    assert "Britain, the leading ally" in verdict


def test_each_turn_opens_with_what_the_difficulty_asks(bot):
    assert texts(bot.do("turn.end")) == ["Deal the Allies 5 cards fewer than the three would get in a game for four."]
    bot.says("difficulty", deck_b=True, handicap_cards=3, fewer_cards=10)
    said = " ".join(texts(bot.do("turn.end")))

    assert all(words in said for words in ("B deck", "3 Handicap cards", "10 cards fewer"))
    assert "as many cards" in bot.says("difficulty", fewer_cards=0)


@pytest.mark.parametrize("level", [{"handicap_cards": 4, "fewer_cards": 5}, {"fewer_cards": 11}])
def test_the_difficulty_stops_at_the_hardest_level(bot, level):
    with pytest.raises(Malformed, match="hardest"):
        bot.says("difficulty", **level)


def test_the_page_leads_through_the_turn_in_order(bot):
    army = "grande-armee"
    for button, step in (
        ("Spend French resources", lambda: bot.spend(battles=1)),
        ("Enter the Grande Armée", lambda: bot.army(GRANDE, 9, 5, "attacked")),
        ("Place operations", lambda: bot.says("operations", french=0)),
        ("Place support markers", lambda: bot.says("support", markers=1)),
        ("Move the Paris reserve", lambda: bot.says("reserve", waiting=0)),
        ("Grande Armée: stand or withdraw", lambda: bot.says("withdrawal", army=army)),
        ("Assign the cards", lambda: bot.says("assign")),
        ("Grande Armée: fog of war", lambda: bot.says("fog", army=army, name="Rain")),
        ("End the turn", lambda: bot.do("turn.end")),
    ):
        assert bot.next == button
        step()

    assert bot.next == "Spend French resources"


def test_a_step_that_is_passed_over_is_not_asked_for_again(bot):
    bot.army(GRANDE, 9)
    bot.says("reserve", waiting=0)

    assert bot.next == "End the turn"


def test_the_bots_panel_comes_first(solitaire):
    titles = [panel.title for panel in solitaire("cov.trades").panels]

    assert titles[:3] == ["The French bot", "Victory points", "Resources"]


@pytest.mark.parametrize("options", [(), ("cov.replacements",)])
def test_the_allies_move_only_after_france_has_placed_and_15_8_keeps_replacements_out_of_paris(solitaire, options):
    bot = solitaire(*options)
    bot.army(GRANDE, 9)
    bot.says("operations", french=0)

    assert "The Allies' strategic moves wait" in bot.shown
    assert ("first add the replacements" in bot.shown) is bool(options)
    assert "Now each Ally may move one or two units" in bot.says("reserve", waiting=0)
