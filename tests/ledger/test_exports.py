import json
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st

from eia_campaign.engine.month import Month
from eia_campaign.engine.refusals import Impossible
from eia_campaign.engine.values import canonical
from eia_campaign.ledger.commands.settings import TOPICS
from eia_campaign.ledger.exports.document import checksum
from eia_campaign.ledger.models import Campaign
from eia_campaign.ledger.vault import decrypt
from eia_campaign.ledger.verify import differences
from eia_campaign.web.game_master.sample import sample_for
from tests.driver import Api, Game, account, browser
from tests.rules.nebo.council import FIRST, seal, vote, with_lists
from tests.web.routes import TABLE
from tests.web.routes.roles import C


def exported(game, by="gm"):
    return Api(by).read(f"{game.api}export/").json()


def imported(document, by="zed"):
    answer = Api(by).send("campaigns/import/", document)
    assert answer.status_code == 201, answer.json()
    assert differences(answer.json()["id"]) == []
    return Game(answer.json()["id"])


def resealed(document):
    """As someone would who has altered it on purpose."""
    cover = {name: value for name, value in document.items() if name not in ("entries", "checksum")}
    return document | {"checksum": checksum(cover, map(canonical, document["entries"]))}


def pages_of(game, by):
    paths = [reverse(row[0], args=[game.id]) for row in TABLE if row[1:3] == ("get", C) and ":" in row[0]]
    paths += [f"{game.url}powers/france/{tail}" for tail in ("", "forces/", "quarter/", "charts/")]
    return {path: (Api(by) if path.startswith("/api/") else browser(by)).get(path).status_code for path in paths}


@pytest.fixture
def sample(db):
    game = Game(sample_for(account("gm")).pk).seat(france="fran", austria="otto")
    game.do("note", by="otto", power="austria", private=True, text="The password is edelweiss")
    return game


def test_the_game_masters_export_imports_whole_and_plays_on(sample):
    sample.do("figure.enter", figure="home.france.money", value="77")
    sample.do("rules.adopt", options={"factor_upkeep": True})
    copy = imported(document := exported(sample))

    assert (copy.state("zed"), copy.log("zed")) == (sample.state(), sample.log())
    assert copy.member("zed").opening_of(Month.parse("1799-01").index)[1].document == (
        sample.member().opening_of(Month.parse("1799-01").index)[1].document
    )
    assert exported(copy, "zed") == document
    assert copy.member("zed").seats == {}

    copy.do("advance", by="zed", to="1802-01")
    copy.do("rewind", by="zed", to_seq=20, reason="In the copy")
    assert differences(copy.id) == []
    assert sample.state()["month"] == "1801-03"


def test_a_players_export_holds_no_rivals_secret_verifies_and_is_read_only(sample):
    sample.adjust("austria", money=4321)
    document = exported(sample, "fran")
    assert "edelweiss" in json.dumps(exported(sample, "otto"))
    assert "edelweiss" not in json.dumps(document)
    assert "$4321" not in json.dumps(document)

    copy = imported(document)
    assert (copy.state("zed"), copy.log("zed")) == (sample.state("fran"), sample.log("fran"))
    with pytest.raises(Impossible, match="read-only"):
        copy.do("advance", by="zed")
    assert set(pages_of(copy, "zed").values()) <= {200, 204, 302, 403, 404}
    assert imported(exported(copy, "zed")).campaign.read_only


def test_a_players_export_does_not_show_how_much_is_hidden(seated):
    seated.adjust("austria", status=1)
    seated.adjust("austria", status=1, money=5)
    without, with_secret = exported(seated, "fran")["entries"][-2:]

    assert len(seated.log()[0].changes) > len(with_secret["changes"])
    assert [list(proof) for proof in without["proofs"]] == [list(proof) for proof in with_secret["proofs"]]


@pytest.mark.parametrize("setting", TOPICS)
def test_a_players_export_verifies_whichever_secret_the_group_has_opened(sample, setting):
    sample.do("settings", **{name: name == setting for name in TOPICS})

    assert imported(exported(sample, "fran")).log("zed") == sample.log("fran")


@pytest.mark.parametrize("owner", ["france", "austria"])
def test_no_secret_can_be_slipped_into_a_players_export(seated, owner):
    document = exported(seated, "fran")
    document["entries"][-1]["changes"].append({"op": "note", "topic": "private", "powers": [owner], "text": "Forged"})

    assert Api("zed").send("campaigns/import/", resealed(document)).status_code == 400


def test_a_game_master_who_plays_gets_a_read_only_export_until_the_end(sample):
    sample.do("settings", game_master_sees_all=False)
    document = exported(sample)
    assert "edelweiss" not in json.dumps(document)
    assert set(pages_of(imported(document), "zed").values()) <= {200, 204, 302, 403, 404}
    assert Api("gm").send("campaigns/import/", resealed(document | {"playable": True})).status_code == 400

    sample.do("campaign.finish")
    assert exported(sample)["playable"]


def test_no_export_holds_a_live_dice_secret(game):
    game.do("roll", purpose="Weather")
    live = decrypt(game.campaign.dice_secrets.get(retired_in=None).ciphertext)
    assert live not in json.dumps(exported(game))

    game.to("1796-08")
    assert live in json.dumps(exported(game))


def test_an_envelope_travels_as_its_commitment_and_is_restored_from_its_receipt(nebo):
    receipt = seal(with_lists(nebo)).receipt
    document = exported(nebo)
    assert json.loads(receipt)["salt"] not in json.dumps([document, exported(nebo, "fran")])

    copy = imported(document, "gm").seat(france="fran")
    vote(copy)
    with pytest.raises(Impossible, match="receipt"):
        copy.do("envelope.open", power="france")
    copy.do("envelope.adopt", by="fran", power="france", receipt=receipt)
    copy.do("envelope.open", power="france")
    assert FIRST["primary"] in copy.state()["envelopes"]["france"]["receipt"]


def test_a_copy_cannot_open_a_waiting_answer_and_knows_which_rounds_are_spent(seated):
    first = str(seated.do("round.declarations").seq)
    answered = seated.do("answer.declarations", by="fran", round=first, power="france").seq
    seated.do("round.open", round=first, without_the_rest=True)
    second = str(seated.do("round.declarations").seq)
    seated.do("answer.declarations", by="fran", round=second, power="france", on=["spain"])
    copy = imported(exported(seated), "gm")

    with pytest.raises(Impossible, match="answer again"):
        copy.do("round.open", round=second, without_the_rest=True)
    copy.rewind(answered)
    assert [each["commitments"] for each in copy.state()["rounds"].values()] == [{}]


def leaves(thing, path=()):
    if isinstance(thing, dict | list) and thing:
        for key, inner in thing.items() if isinstance(thing, dict) else enumerate(thing):
            yield from leaves(inner, (*path, key))
    else:
        yield path


@pytest.mark.parametrize("by", ["gm", "fran"])
def test_any_damage_is_refused_whole_and_none_makes_the_importer_fail(seated, by):
    seated.do("roll", purpose="Weather")
    seated.to("1796-08")
    text, api = json.dumps(exported(seated, by)), Api("zed")
    paths = [path for path in leaves(json.loads(text)) if path[:3] != ("entries", 0, "changes") or path[3] < 4]
    paths = [path for path in paths if path[:3] != ("entries", 0, "proofs") or path[3] < 4]

    @settings(max_examples=40)
    @given(st.sampled_from(paths), st.sampled_from([None, -1, 2**40, "", "x\x00", "x" * 300, [], {"a": 1}, 0.5]))
    def damage(path, value):
        box = document = json.loads(text)
        for key in path[:-1]:
            box = box[key]
        if box[path[-1]] == value:
            return
        box[path[-1]] = value
        before = Campaign.objects.count()
        assert api.send("campaigns/import/", document).status_code == 400
        assert Campaign.objects.count() == before
        forged = api.send("campaigns/import/", resealed(document)).status_code
        hashed = path[0] == "entries" and path[2] not in ("first_of_command", "opens_period")
        assert forged == 400 if hashed else forged in (201, 400)

    damage()


def test_an_export_that_has_lost_its_last_entry_or_is_newer_is_refused_with_the_cause(game):
    game.to("1796-09")
    document = exported(game)

    def cause(sent):
        return Api("gm").send("campaigns/import/", sent).json()["message"]

    assert "does not end where" in cause(resealed(document | {"entries": document["entries"][:-1]}))
    assert "newer release" in cause(document | {"format": 2})
    assert "not an export" in cause({"name": "Tuesday"})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_campaign_is_downloaded_and_imported_in_the_browser(game, encoding):
    download = browser("gm").get(f"{game.url}export/?download")
    assert "tuesday-july-1796.json" in download["Content-Disposition"]

    def upload(text):
        file = SimpleUploadedFile("tuesday.json", text.encode(encoding))
        return browser("zed").post("/campaigns/import/", {"file": file}, follow=True).text

    assert "That file is not JSON, or is cut short" in upload(download.text[:5000])
    assert "every entry verifies" in upload(download.text.replace("\n", "\r\n"))


def test_a_read_only_copy_opens_no_form_and_invites_nobody(seated):
    copy = imported(exported(seated, "fran"))

    for path in ("do/note/", "do/", "box/", "rules/change/", "powers/france/orders/"):
        assert "This is a read-only copy" in browser("zed").get(copy.url + path).text
    assert Api("zed").send(f"{copy.api}seats/spain/invitation/", None).status_code == 403


def test_the_front_page_tells_a_copy_from_its_original(seated):
    assert "On this site for" not in browser("fran").get("/").text
    Campaign.objects.update(created=timezone.now() - timedelta(days=21))
    imported(exported(seated, "fran"), by="fran")

    copy, original = browser("fran").get("/").text.replace("\xa0", " ").split("<strong>Tuesday")[1:]
    assert "A read-only copy. On this site for 0 minutes." in copy
    assert "On this site for 3 weeks." in original
    assert "read-only" not in original
