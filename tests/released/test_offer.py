from copy import deepcopy

import pytest

from tests.released import names, sample
from tests.released.schemas import Comparison


def test_every_address_flag_id_and_python_name_is_still_offered():
    assert list(names.losses(sample("names.json"), names.offered())) == []


def test_the_api_still_takes_and_gives_all_that_it_did(client):
    schema = client.get("/api/v1/schema/", {"format": "json"}).json()

    assert list(Comparison(sample("schema.json.gz"), schema).losses()) == []


@pytest.mark.parametrize(
    ("commands", "losses"),
    [
        ({"serve": {"--port": False, "--quiet": False}, "stop": {"argument 1": True}}, []),
        ({}, ["The command serve is gone."]),
        ({"serve": {}}, ["The command serve has lost --port."]),
        ({"serve": {"--port": True}}, ["The command serve now requires --port."]),
        ({"serve": {"--port": False, "--key": True}}, ["The command serve now requires --key."]),
    ],
)
def test_names_may_be_added_but_not_lost_or_newly_required(commands, losses):
    assert list(names.losses({"command": {"serve": {"--port": False}}}, {"command": commands})) == losses


@pytest.fixture(scope="module")
def released():
    return sample("schema.json.gz")


@pytest.mark.parametrize(
    ("component", "change", "loss"),
    [
        ("Adjust", lambda it: it["properties"].update(colour={"type": "string"}), None),
        ("Adjust", lambda it: it["required"].remove("reason"), None),
        ("Adjust", lambda it: it["required"].append("status"), "(adjust).status is now required"),
        ("Adjust", lambda it: it["properties"].pop("vp"), "(adjust).vp is gone"),
        ("Adjust", lambda it: it["properties"]["reason"].update(maxLength=9), "reason has a lower maxLength"),
        ("Adjust", lambda it: it["properties"]["power"].update(type="integer"), "power is no longer of type string"),
        ("Adjust", lambda it: it["properties"]["type"].update(const="alter"), "(adjust) is gone"),
        ("Figure", lambda it: it["properties"]["trust"]["enum"].remove("printed"), "has lost the value printed"),
        ("SheetAnswer", lambda it: it["required"].remove("posted"), "posted may now be missing"),
    ],
)
def test_the_schema_may_widen_but_not_narrow(released, component, change, loss):
    schemas = dict(released["components"]["schemas"])
    schemas[component] = deepcopy(schemas[component])
    change(schemas[component])
    losses = list(Comparison(released, released | {"components": {"schemas": schemas}}).losses())

    assert bool(losses) == bool(loss)
    assert all(each.endswith(loss) for each in losses)


def test_a_lost_method_is_noticed(released):
    paths = released["paths"] | {"/api/v1/campaigns/": {"get": released["paths"]["/api/v1/campaigns/"]["get"]}}

    assert list(Comparison(released, released | {"paths": paths}).losses()) == ["POST /api/v1/campaigns/ is gone"]
