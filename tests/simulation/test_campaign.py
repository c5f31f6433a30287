"""The last years of a simulated campaign, and proof that its audit can fail."""

import pytest

from eia_campaign.engine.audiences import Viewer
from eia_campaign.ledger.models import Campaign
from eia_campaign.rules.base.forces import sheets
from eia_campaign.rules.empires.tables import MONEY
from eia_campaign.rules.empires.turn import Turn
from tests.simulation.campaign import play


def test_a_short_campaign_is_played_to_the_council_and_passes_every_months_audit(db):
    table = play(3, start="1815-01")

    played = {"war.declare", "peace.make", "battle.record", "battle.end", "siege.record", "quarter.buy", "rewind"}
    assert played | {"council.close"} <= table.done.keys()


def test_a_seed_plays_the_same_game_again(db):
    one, other = (play(5, audited=False, after_month=lambda table: table.campaign.seq > 90) for _ in range(2))

    assert one.game.state()["powers"] == other.game.state()["powers"]
    assert [entry.rolls for entry in one.game.log()] == [entry.rolls for entry in other.game.log()]


def lose_a_change(monkeypatch):
    save = Campaign.save

    def forgetful(campaign, **options):
        campaign.state = {name: rows for name, rows in campaign.state.items() if name != "alliances"}
        save(campaign, **options)

    monkeypatch.setattr(Campaign, "save", forgetful)


def mint_money(monkeypatch):
    monkeypatch.setattr(Turn, "collect", lambda turn, power, amount, why: turn.set(MONEY, power, amount, why))


def overfill_corps(monkeypatch):
    monkeypatch.setattr(sheets, "fits", lambda *given: True)


def tell_secrets(monkeypatch):
    sees = Viewer.sees
    monkeypatch.setattr(
        Viewer, "sees", lambda viewer, topic, powers=(): topic == "forces" or sees(viewer, topic, powers)
    )


@pytest.mark.parametrize(
    ("fault", "found"),
    [(lose_a_change, "replay"), (mint_money, "accounted"), (overfill_corps, "over its size"), (tell_secrets, "sees")],
)
def test_the_audit_finds_each_kind_of_fault(db, monkeypatch, fault, found):
    fault(monkeypatch)
    with pytest.raises(AssertionError, match=found):
        play(3, after_month=lambda table: table.campaign.seq > 500)
