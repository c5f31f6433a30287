from eia_campaign.ledger.models import RememberedFigure
from eia_campaign.ledger.verify import differences
from eia_campaign.web.game_master.sample import sample_for
from tests.driver import Api, Game, account, browser
from tests.rules.companions.cov.bot.solitaire import Solitaire
from variants.drafts import publish
from variants.models import Layer


def test_the_sample_shows_each_side_of_the_product_and_leaves_nothing_made_up_behind(db):
    game = Game(sample_for(account("gm")).pk)
    state, types = game.state(), {entry.type for entry in game.log()}

    assert {"battle.end", "siege.record", "peace.pick", "rewind", "reverse", "gazette.write", "rules.adopt"} <= types
    assert [bool(state[name]) for name in ("envelopes", "rounds", "pieces", "treaties")] == [True] * 4
    assert game.due("figure/") == []
    assert Api("gm").read(f"{game.api}clock/").json()["paused"]
    assert not RememberedFigure.objects.exists()
    assert [differences(each.pk) for each in account("gm").campaigns_run.all()] == [[]] * 4


def test_the_samples_congress_of_vienna_has_played_a_turn_under_several_options(db):
    sample_for(account("gm"))
    state = Game(account("gm").campaigns_run.get(name="Sample: the Congress meets").pk).state()

    assert (state["turn"], state["cov_issues"]) == (2, {"cov.ghent": 2})
    assert state["points"] == {"austria": 0, "britain": 1, "france": 3 + 1, "russia": 0}
    assert state["cov_resources"] == {"austria": 1, "britain": 0, "france": 1, "russia": 0}


def test_the_samples_bot_is_in_the_middle_of_its_turn(db):
    sample_for(account("gm"))

    assert Solitaire(account("gm").campaigns_run.get(name__contains="bot").pk).next == "Move the Paris reserve"


def test_the_samples_draft_can_be_published_and_taken_up_as_it_says(db):
    game = Game(sample_for(account("gm")).pk)
    draft = Layer.objects.get(owner=account("gm"), published=False)
    publish(draft)
    game.do("rules.adopt", house_rules=["nebo", draft.slug])

    assert "The harvest" in browser("gm").get(game.url).text
