import json

import pytest
from django.core.cache import cache
from django.core.management import call_command
from hypothesis import given, settings
from hypothesis import strategies as st
from openapi_spec_validator import validate

from eia_campaign.engine.commands import COMMANDS
from tests.driver import Api, Game, account, browser

pytestmark = pytest.mark.django_db


def test_a_program_can_run_a_campaign():
    gm, fran = Api("gm"), Api("fran")
    created = gm.send(
        "campaigns/", {"name": "Tuesday", "variant": "1796", "house_rules": ["nebo"], "options": {}, "estimates": False}
    )
    assert created.status_code == 201
    route = f"campaigns/{created.json()['id']}/"
    assert [gm.send(f"{route}seats/france/", {"user": "fran"}, "put").status_code for _ in range(2)] == [200, 200]

    adjusted = gm.send(f"{route}commands/", {"type": "adjust", "power": "france", "money": 2.5, "reason": "Loot"})
    assert (adjusted.status_code, adjusted.json()["seq"]) == (201, 3)
    assert adjusted.json()["changes"][0].items() >= {"op": "transfer", "before": 20, "after": 22.5}.items()
    preview = gm.send(f"{route}commands/", {"type": "advance", "to": "1797-08", "preview": True})
    assert (preview.status_code, preview.json()["needs_roll"]["purpose"]) == (200, "tribute")
    gm.send(f"{route}commands/", {"type": "advance", "to": "1797-08"})

    now, then = fran.read(f"{route}state/").json(), fran.read(f"{route}state/", month="1796-07").json()
    assert (now["leaders"]["wurmser"]["state"], then["leaders"]["wurmser"]["state"]) == ("eliminated", "in_play")
    assert (now["powers"]["france"]["money"], "money" in now["powers"]["austria"]) == (22.5, False)
    assert (
        then["leaders"]["bonaparte"].items() >= {"name": "Bonaparte", "power": "france", "ratings": "5.5.3.C"}.items()
    )
    assert then["minors"]["venetia"].items() >= {"status": "free_state", "controller": "austria", "hulks": 7}.items()


def test_the_variant_has_a_row_for_each_printed_one():
    variant = Api("gm").read("variants/1796/").json()

    assert len(variant["leaders"]) == 106
    assert [row["ratings"] for row in variant["leaders"] if row["name"] in ("Napoleon", "Nelson", "Ott")] == [
        "3.2.2.D*", "5.5.6.A", "Admiral",
    ]  # fmt: skip
    assert all(
        row["source"] and row["trust"] for name in ("corps", "minors", "hulks", "setup") for row in variant[name]
    )


def test_the_log_comes_in_pages_newest_first(game):
    game.to("1806-01")
    api, seqs = Api("gm"), []
    url = f"/api/v1/{game.api}log/"
    while url:
        page = api.get(url).json()
        seqs += [entry["seq"] for entry in page["results"]]
        url = page["next"]

    assert seqs == list(range(game.seq, 0, -1))


ADJUST = {"type": "adjust", "power": "france", "status": 1, "reason": "Lodi"}


@pytest.mark.parametrize(
    ("body", "status", "more"),
    [
        ({"type": "fly"}, 400, {"field": "type"}),
        ([], 400, {}),
        ("{", 400, {}),
        ("[" * 30 + "]" * 30, 400, {"message": "The body is nested more than 20 deep."}),
        ("[" * 100_000, 400, {}),
        ('{"type": "note", "text": "\\ud800"}', 400, {}),
        ({**ADJUST, "status": "1"}, 400, {"field": "status"}),
        ({**ADJUST, "status": True}, 400, {"field": "status"}),
        ({**ADJUST, "power": "sweden"}, 400, {"field": "power"}),
        ({**ADJUST, "colour": "red"}, 400, {"field": "colour"}),
        ({"type": "advance", "to": "1797-13"}, 400, {"field": "to"}),
        ({**ADJUST, "expected_seq": 7}, 409, {"code": "stale"}),
        ({**ADJUST, "reason": "x" * 1_100_000}, 413, {"code": "too_large"}),
        ({"type": "leader.promote", "leader": "charles"}, 422, {"code": "forbidden", "rule": "1796 §2.2"}),
    ],
    ids=lambda value: str(value)[:30],
)
def test_an_error_has_a_code_and_a_message_and_changes_nothing(game, body, status, more):
    answer = Api("gm").send(f"{game.api}commands/", body)

    assert answer.status_code == status
    assert answer.json().keys() >= {"code", "message"}
    assert answer.json().items() >= more.items()
    assert game.seq == 1


@pytest.mark.parametrize(
    "fault",
    [
        {"variant": "1066"},
        {"variant": "nebo"},
        {"house_rules": ["1796"]},
        {"options": {"hoche": "live"}},
        {"options": {"yearly_morale": "true"}},
        {"options": {"yearly_morale": 1}},
        {"options": {"dragons": True}},
        {"start": "1816-07"},
        {"name": ""},
    ],
)
def test_a_campaign_that_cannot_be_is_not_created(fault):
    answer = Api("gm").send("campaigns/", {"name": "Tuesday", "variant": "1796", **fault})

    assert (answer.status_code, answer.json()["field"]) == (400, next(iter(fault)))
    assert Api("gm").read("campaigns/").json() == {"results": []}


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("state/?month=x", 400),
        ("state/?month=1800-01", 404),
        ("log/?power=x", 400),
        ("log/?before=x", 400),
        ("x/", 404),
    ],
)
def test_a_bad_question_gets_an_error_of_the_same_shape(game, path, status):
    answer = Api("gm").get(f"/api/v1/{game.api}{path}")

    assert (answer.status_code, "code" in answer.json()) == (status, True)


def test_a_flood_of_writes_is_refused(settings):
    settings.MAX_WRITES_A_MINUTE = 2
    cache.clear()

    assert 429 in [Api().send("campaigns/", {}).status_code for _ in range(6)]


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(max_size=8)
    | st.sampled_from(["france", "spain", "charles", "malta", "1797-01", "peace", "gm", 1, 2]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=5), inner, max_size=2),
    max_leaves=3,
)  # fmt: skip


def test_no_command_makes_the_server_fail():
    game, api = Game.start(account("gm"), house_rules=["nebo"]), Api("gm")

    @settings(max_examples=300)
    @given(st.data())
    def send(data):
        type, declared = data.draw(st.sampled_from(sorted(COMMANDS.items())))
        names = [field.alias or name for name, field in declared.model_fields.items() if name != "type"]
        body = data.draw(st.dictionaries(st.sampled_from(names), JSON, max_size=4))
        assert api.send(f"{game.api}commands/", {"type": type, **body}).status_code < 500

    send()


def test_the_schema_is_valid_and_has_every_command(tmp_path):
    call_command("spectacular", "--fail-on-warn", "--format=openapi-json", f"--file={tmp_path / 'schema'}")
    schema = json.loads((tmp_path / "schema").read_text("utf-8"))

    validate(schema)
    assert schema["components"]["schemas"]["AnyCommand"]["discriminator"]["mapping"].keys() == COMMANDS.keys()


def test_the_docs_page_asks_no_other_host_for_anything():
    page = browser().get("/api/v1/docs/").text

    assert "/static/drf_spectacular_sidecar/" in page
    assert "://" not in page
