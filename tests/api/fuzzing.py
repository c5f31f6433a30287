"""Requests that schemathesis makes from the API's own schema, with real ids so that they get past 404."""

from urllib.parse import quote

import schemathesis
from hypothesis import strategies as st

from eia_campaign.engine.commands import COMMANDS, Command

GIVE = "/api/v1/campaigns/{campaign_id}/commands/"
# These would make the site look up or contact an address. tests/schedule/notices tries them, with its own receivers.
OUTWARD = {
    "POST /api/v1/channels/",
    "POST /api/v1/channels/{channel_id}/test/",
    "POST /api/v1/notices/{notice_id}/retry/",
}
# What a schema allows and a database may not: PostgreSQL refuses NUL, a lone surrogate and whatever overfills a column.
AWKWARD = {str: ["a\x00b", "a\ud800", "x" * 149, "x" * 499, "x" * 5000, "²", " "], int: [-1, 2**15, 2**31, 10**30]}


def operations(document):
    """By label. Each command is an operation of its own, so that none is left to chance."""
    paths, schemas = dict(document["paths"]), document["components"]["schemas"]
    give = paths.pop(GIVE)["post"]
    for name, reference in schemas["AnyCommand"]["discriminator"]["mapping"].items():
        body = {"required": True, "content": {"application/json": {"schema": {"$ref": reference}}}}
        paths[f"{GIVE}{name}"] = {"post": give | {"operationId": name, "requestBody": body}}
    schema = schemathesis.openapi.from_dict(document | {"paths": paths})
    found = (each.ok() for each in schema.get_all_operations())
    return {each.label: each for each in found if each.label not in OUTWARD}


def command_of(operation):
    return COMMANDS.get(operation.path.removeprefix(GIVE))


@st.composite
def requests(draw, operation, ids, position):
    """The path, query and body of one request. `ids` holds real values for each part of a path."""
    case = draw(operation.as_strategy())
    random, command = draw(st.randoms(use_true_random=True)), command_of(operation)
    body = case.body if isinstance(case.body, dict | list | str | bytes | int | float) else None
    if command and isinstance(body, dict):
        body = _with_real_names(body, command, position, random)
    if isinstance(body, dict) and random.random() < 0.8:
        _make_legible(body)
    if isinstance(body, dict) and random.random() < 0.3:
        _make_awkward(body, random)
    parts = {name: quote(str(random.choice(values)), safe="") for name, values in ids.items()}
    return (GIVE if command else operation.path).format(**parts), case.query or {}, body


def _with_real_names(body, command, position, random):
    body = {name: value for name, value in body.items() if name != "expected_seq"}
    if random.random() < 0.5:  # to get past the rules' refusals too
        body = {name: value for name, value in body.items() if name not in Command.model_fields} | {"override": "Why"}
    body["type"] = command.type_name()
    for name, pick in command.picks().items() if position else ():
        outer, _, inner = name.rpartition(".")
        box, keys = body.get(outer) if outer else body, [choice.key for choice in pick.choices(position)]
        if not (keys and isinstance(box, dict) and box.get(inner) is not None):
            continue
        random.shuffle(keys)
        if isinstance(box[inner], dict):
            box[inner] = dict(zip(keys, box[inner].values(), strict=False))
        else:
            box[inner] = keys[: len(box[inner])] if isinstance(box[inner], list) else keys[0]
    return body


def _make_legible(body):
    """Most generated text is blank or holds a control character, and would stop the request at the door."""
    for box, key in _places(body):
        if isinstance(box[key], str) and not (box[key].strip() and box[key].isprintable()):
            box[key] = "Lodi"


def _make_awkward(body, random):
    if places := list(_places(body)):
        box, key = random.choice(places)
        box[key] = random.choice(AWKWARD[type(box[key])])


def _places(box):
    for key, value in box.items() if isinstance(box, dict) else enumerate(box):
        if isinstance(value, dict | list):
            yield from _places(value)
        elif type(value) in AWKWARD and key != "type":
            yield box, key
