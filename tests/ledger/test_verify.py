import pytest
from django.core.management import CommandError, call_command

from eia_campaign.engine.state import State
from eia_campaign.ledger import chain
from eia_campaign.ledger.models import Campaign, Entry, PinnedRules, Snapshot
from eia_campaign.ledger.verify import differences
from eia_campaign.rules.base.leaders.rosters import Rosters
from tests.driver import Game, account

pytestmark = pytest.mark.django_db


@pytest.fixture
def played():
    game = Game.start(account("gm"))
    game.adjust("france", money=5, status=1)
    game.to("1797-02")
    return game


def richer():
    entry = Entry.objects.get(seq=2)
    entry.changes[0]["after"] = 500
    entry.save()


def richer_now():
    campaign = Campaign.objects.get()
    campaign.state["money"]["france"] = 500
    campaign.save()


DAMAGE = {
    "a change": (richer, "entry 2 does not match its hash"),
    "a reason": (lambda: Entry.objects.filter(seq=2).update(reason="Other"), "entry 2 does not match its hash"),
    "the head": (richer_now, "saved state differs"),
    "a lost entry": (lambda: Entry.objects.filter(seq=4).delete(), "entry 4 is missing"),
    "a lost last entry": (lambda: Entry.objects.latest("seq").delete(), "does not end where"),
    "a strike": (lambda: Entry.objects.filter(seq=2).update(struck=True), "wrongly struck out"),
    "a snapshot": (
        lambda: Snapshot.objects.filter(entry__seq=3).update(packed=State().packed()),
        "entry 3 differs",
    ),
    "a lost snapshot": (lambda: Snapshot.objects.filter(entry__seq=3).delete(), "entry 3 is missing"),
    "garbage": (lambda: Snapshot.objects.update(packed=b"garbage"), "cannot be read"),
    "the dice": (lambda: Campaign.objects.update(rolls_made=9), "does not end where"),
    "the rules": (lambda: PinnedRules.objects.update(document="{}"), "pinned rules"),
}


@pytest.mark.parametrize("what", DAMAGE)
def test_damage_is_found(played, what):
    damage, finding = DAMAGE[what]
    assert differences(played.id) == []

    damage()
    assert finding in "; ".join(differences(played.id))


def test_the_command_fails_on_a_difference(played, monkeypatch):
    monkeypatch.setattr("eia_campaign.hosting.database.prepare", lambda: None)  # no migrating inside a transaction
    call_command("verify")

    richer()
    with pytest.raises(CommandError, match="1 of 1"):
        call_command("verify")


def test_replay_never_asks_the_rules(played, monkeypatch):
    monkeypatch.setattr(Rosters, "events", lambda *args: [])
    played.rewind(1)
    played.rewind(played.seq - 1)

    assert played.leader("sztaray") == "in_play"
    assert differences(played.id) == []


def test_each_part_of_an_entry_has_a_salt_and_a_digest_of_its_own(played):
    links = chain.links(Entry.objects.get(seq=2))

    assert len({link.salt for link in links}) == len({link.digest for link in links}) == len(links) > 1
