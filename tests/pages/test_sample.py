from eia_campaign.console.sample import sample_for
from eia_campaign.ledger.models import RememberedFigure
from eia_campaign.ledger.verify import differences
from tests.driver import Api, Game, account


def test_the_sample_shows_each_side_of_the_product_and_leaves_nothing_made_up_behind(db):
    game = Game(sample_for(account("gm")).pk)
    state, types = game.state(), {entry.type for entry in game.log()}

    assert {"battle.end", "siege.record", "peace.pick", "rewind", "reverse", "gazette.write", "rules.adopt"} <= types
    assert [bool(state[name]) for name in ("envelopes", "rounds", "pieces", "treaties")] == [True] * 4
    assert game.due("figure/") == []
    assert Api("gm").read(f"{game.api}clock/").json()["paused"]
    assert not RememberedFigure.objects.exists()
    assert [differences(each.pk) for each in account("gm").campaigns_run.all()] == [[], [], []]


def test_the_samples_congress_of_vienna_has_played_a_turn_under_several_options(db):
    sample_for(account("gm"))
    state = Game(account("gm").campaigns_run.get(game="cov").pk).state()

    assert (state["turn"], state["cov_issues"]) == (2, {"cov.ghent": 2})
    assert state["points"] == {"austria": 0, "britain": 1, "france": 3 + 1, "russia": 0}
    assert state["cov_resources"] == {"austria": 1, "britain": 0, "france": 1, "russia": 0}
