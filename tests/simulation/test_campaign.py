"""The last years of a simulated campaign, and proof that its audit can fail."""

import pytest

from eia_campaign.engine.audiences import Viewer
from eia_campaign.engine.turn import Why
from eia_campaign.ledger.models import Campaign
from eia_campaign.rules.base.forces import limits, moving, transfers
from eia_campaign.rules.empires.tables import MONEY
from eia_campaign.rules.empires.turn import Turn
from tests.simulation.campaign import play

PLAYED = {
    "the table": "war.declare peace.make quarter.buy rewind reverse council.close",
    "deals": "deal.offer deal.answer promise.answer",
    "the set-up": "setup.accept setup.finish",
    "sheets": "forces.transfer forces.raise forces.disband forces.edit depot.place depot.lift",
    "the check": "piece.set forces.explain forces.report levy hulks.capture hulks.repair supply.forage supply.depot",
    "minors": "answer.control minor.place minor.conquer minor.peace forces.repatriate",
    "sieges": "siege.set siege.breach siege.sortie siege.assault siege.forage siege.offer siege.answer siege.record",
    "the sea": "naval.intercept naval.begin naval.engage naval.retreat naval.record troops.embark troops.land",
    "battles": "battle.record battle.begin battle.standing battle.end battle.retreat losses.take hopeless_fight",
}


def test_two_short_campaigns_use_everything_and_pass_every_months_audit(db):
    to_the_council = play(3, start="1815-04")
    without_nebo = play(5, after_month=lambda table: str(table.position.month) == "1797-02")

    done = to_the_council.done + without_nebo.done
    assert [type for types in PLAYED.values() for type in types.split() if not done[type]] == []


def test_a_seed_plays_the_same_game_again(db):
    one, other = (play(7, audited=False, after_month=lambda table: table.campaign.seq > 40) for _ in range(2))

    assert one.game.state()["powers"] == other.game.state()["powers"]
    assert [entry.rolls for entry in one.game.log()] == [entry.rolls for entry in other.game.log()]


def lose_a_change(monkeypatch):
    save = Campaign.save

    def forgetful(campaign, **options):
        campaign.state = {name: rows for name, rows in campaign.state.items() if name != "set_up_begun"}
        save(campaign, **options)

    monkeypatch.setattr(Campaign, "save", forgetful)


def mint_money(monkeypatch):
    monkeypatch.setattr(Turn, "collect", lambda turn, power, amount, why: turn.set(MONEY, power, amount, why))


def overfill_corps(monkeypatch):
    monkeypatch.setattr(limits, "fits", lambda *given: True)


def tell_secrets(monkeypatch):
    sees = Viewer.sees
    monkeypatch.setattr(
        Viewer, "sees", lambda viewer, topic, powers=(): topic == "forces" or sees(viewer, topic, powers)
    )


def copy_factors(monkeypatch):
    monkeypatch.setattr(moving, "take", lambda *given: None)


def book_factors_from_nowhere(monkeypatch):
    """The sheet's own check is content with these."""

    def recruit(turn, source, piece, why):
        return moving.bring_in(turn, piece, why)

    monkeypatch.setattr(transfers, "detach", recruit)


def announce_strengths(monkeypatch):
    def loudly(turn, source, piece, why):
        turn.note(Why(f"{piece.size} factors are detached."))
        return moving.detach(turn, source, piece, why)

    monkeypatch.setattr(transfers, "detach", loudly)


@pytest.mark.parametrize(
    ("fault", "found"),
    [
        (lose_a_change, "replay"),
        (mint_money, "accounted"),
        (overfill_corps, "over its size"),
        (tell_secrets, "sees a rival's"),
        (copy_factors, "from nothing"),
        (book_factors_from_nowhere, "from no source"),
        (announce_strengths, "sees a strength"),
    ],
)
def test_the_audit_finds_each_kind_of_fault(db, monkeypatch, fault, found):
    fault(monkeypatch)
    with pytest.raises(AssertionError, match=found):
        play(3, after_month=lambda table: table.campaign.seq > 500)
