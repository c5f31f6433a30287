import json
import re
import subprocess
import sys

import pytest
from django.utils.html import escape

from eia_campaign.accounts.models import User
from eia_campaign.engine.dice.fairness import faces_from, hash_of
from eia_campaign.engine.refusals import Malformed
from eia_campaign.ledger.dice.cup import DiceCup
from eia_campaign.ledger.dice.record import dice_record
from eia_campaign.ledger.models import DiceSecret
from eia_campaign.ledger.vault import decrypt
from eia_campaign.ledger.verify import differences
from eia_campaign.web.game_master.sample import sample_for
from tests.driver import Api, Game, account, browser
from tests.site import ROOT
from tests.web.outlets import NOISE, everything_seen

pytestmark = pytest.mark.django_db


def record(game):
    return dice_record(game.member())


def verdicts(game):
    return [roll.verdict for roll in record(game).rolls]


def live_secret(game):
    return decrypt(game.campaign.dice_secrets.get(retired_in=None).ciphertext)


def roll(game, **more):
    return game.do("roll", purpose="Weather", **more).entries[-1].rolls[0]


def published(entry):
    return [change.after for change in entry.changes if change.table == "dice_secrets"]


def test_the_opening_entry_publishes_the_hash_that_the_first_roll_is_made_under(game):
    secret = live_secret(game)

    assert published(game.log()[0]) == [{"hash": hash_of(secret)}]
    assert roll(game, count=20).faces == faces_from(secret, 1, 20)
    assert verdicts(game) == ["waiting"]


@pytest.mark.parametrize(
    "step",
    [
        lambda game: game.to("1796-08"),
        lambda game: game.to("1796-11"),
        lambda game: game.rewind(1),
        lambda game: game.do("campaign.finish"),
    ],
)
def test_closing_a_month_or_rewinding_shows_the_secret_and_publishes_another_hash(game, step):
    roll(game)
    old = live_secret(game)

    last = step(game).entries[-1]

    assert live_secret(game) != old
    assert published(last) == [{"hash": hash_of(old), "secret": old}, {"hash": hash_of(live_secret(game))}]
    assert verdicts(game)[0] == "confirmed"
    assert roll(game, count=20).faces != faces_from(old, game.campaign.rolls_made, 20)


def test_a_new_phase_or_a_preview_keeps_the_secret(game):
    secret = live_secret(game)

    game.do("advance")
    previews = [game.do("advance", to="1796-08", preview=True), game.do("rewind", to_seq=1, reason="A", preview=True)]

    assert live_secret(game) == secret
    assert secret not in repr(previews)


def test_a_roll_after_the_end_is_shown_at_once(game):
    game.do("campaign.finish")
    roll(game)

    assert verdicts(game) == ["confirmed"]


def test_no_outlet_holds_the_live_secret(game, monkeypatch):
    User.objects.filter(username="gm").update(is_staff=True, is_superuser=True)
    roll(game)
    shown = live_secret(game)
    game.to("1796-08")
    monkeypatch.setattr("tests.web.outlets.NOISE", re.compile(NOISE.pattern.replace("{64}", "{999}")))

    seen = repr(everything_seen(game, "gm"))

    assert shown in seen
    assert live_secret(game) not in seen + repr(list(DiceSecret.objects.values()))


def test_a_refusal_after_a_roll_spends_it_in_the_open(game):
    before = game.state()["powers"]
    sides = {
        "attacker": {"power": "france", "leader": "bonaparte", "corps": [10]},
        "defender": {"power": "austria", "leader": "charles", "corps": [10]},
    }
    real = DiceCup.faces

    def then_refuse(cup, number, count):
        if cup.used:
            raise Malformed("Refused between two rolls.")
        return real(cup, number, count)

    with pytest.MonkeyPatch.context() as patch, pytest.raises(Malformed, match="between two rolls"):  # noqa: PT012
        patch.setattr(DiceCup, "faces", then_refuse)
        game.do("battle.record", winner="attacker", place="Lodi", **sides)

    assert "count for nothing" in game.log()[0].title
    assert [each.number for each in game.log()[0].rolls] == [1]
    assert game.state()["powers"] == before
    assert roll(game).number == 2


def test_an_older_campaign_publishes_a_hash_before_its_next_roll(monkeypatch):
    with monkeypatch.context() as older:
        older.setattr(DiceCup, "renew", lambda cup, turn: None)
        older.setattr(DiceCup, "ready", True)
        older.setattr(DiceCup, "faces", lambda cup, number, count: [3])
        game = Game.start(account("gm"))
        roll(game)

    roll(game, expected_seq=2)
    game.to("1796-08")

    assert game.member().entry(3).title == "The dice can be checked from here on"
    assert verdicts(game) == ["early", "confirmed"]
    assert differences(game.id) == []


def test_a_copy_without_the_live_secret_starts_its_own_and_leaves_those_rolls_unchecked(game):
    roll(game)
    DiceSecret.objects.update(ciphertext="")

    roll(game)
    game.to("1796-08")

    assert verdicts(game) == ["unchecked", "confirmed"]


def test_verify_finds_a_false_roll_even_in_a_sound_chain(monkeypatch):
    game = Game.start(account("gm"))
    monkeypatch.setattr(DiceCup, "faces", lambda cup, number, count: [6] * count)
    roll(game, count=20)
    game.to("1796-08")

    assert differences(game.id) == ["roll 1 does not follow from its secret"]
    assert "The check fails: roll 1" in browser("gm").get(f"{game.url}dice/").text


def test_verify_finds_a_secret_swapped_along_with_its_hash():
    game = Game.start(account("gm"))
    game.to("1796-08")
    DiceSecret.objects.filter(published_in=1).update(secret="other", hash=hash_of("other"))

    assert "the dice secrets differ from what entry 1 published" in differences(game.id)


def test_luck_goes_to_the_power_that_a_roll_was_for_and_outlasts_a_rewind(game):
    game.battle(("france", "bonaparte", [10]), ("austria", "charles", [10]), dice={"defender_casualty": [1, 2]})
    game.rewind(1)

    luck = {each.power: (each.by, each.total, each.expected) for each in record(game).luck}

    assert luck == {"france": ("table", 7, 7), "austria": ("table", 3, 7)}
    assert all(each.struck for each in record(game).rolls)


def test_the_page_lists_a_hundred_rolls_at_a_time(game):
    for _ in range(101):
        roll(game)

    pages = [browser("gm").get(f"{game.url}dice/", {"page": page}).text for page in (1, 2)]

    assert [page.count('class="die"') for page in pages] == [100, 1]


def test_the_script_in_the_manual_confirms_the_samples_rolls_and_fails_if_anything_is_altered(tmp_path):
    game = Game(sample_for(account("gm")).pk)
    (script,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "trust.md").read_text("utf-8"), re.DOTALL)
    assert f">{escape(script)}</textarea>" in browser("gm").get(f"{game.url}dice/").text
    download = browser("gm").get(f"{game.url}dice/download/").text

    def check(alter=lambda batch, roll: None):
        document = json.loads(download)
        alter(*next((each, one) for each in document["batches"] for one in each["rolls"] if one["by"] == "server"))
        (tmp_path / "dice.json").write_text(json.dumps(document))
        command = [sys.executable, "-I", "-S", "-c", script, tmp_path / "dice.json"]
        done = subprocess.run(command, capture_output=True, text=True)
        return done.returncode, done.stdout + done.stderr

    confirmed = verdicts(game).count("confirmed")
    assert confirmed >= 3
    assert json.loads(download) == Api("gm").read(f"{game.api}dice/").json()
    assert check()[0] == 0
    assert check()[1].startswith(f"{confirmed} rolls confirmed.")
    for alter, complaint in [
        (lambda batch, roll: roll.update(faces=[roll["faces"][0] % 6 + 1, *roll["faces"][1:]]), "does not follow"),
        (lambda batch, roll: batch.update(secret=batch["secret"][::-1]), "does not match its hash"),
        (lambda batch, roll: batch["rolls"].remove(roll), "is missing"),
    ]:
        status, said = check(alter)
        assert status == 1
        assert complaint in said
