from tests.driver import account
from tests.web.routes.roles import ACCOUNTS, API_ACCOUNTS, IN
from variants.drafts import copy_as_draft
from variants.models import Layer, Minor

OWNER = (200, 404, 404, 404, IN)


def api_owner(status, others=404):
    return (status, others, others, others, 401)


def draft(game):
    found = Layer.objects.filter(name="On the bench").first()
    return (found or copy_as_draft(Layer.objects.get(slug="1796"), account("gm"), "On the bench")).pk


def version(game):
    heading = {"slug": "our-frozen", "kind": "house_rules", "name": "Frozen", "published": True}
    return Layer.objects.get_or_create(owner=account("gm"), **heading)[0].pk


def baden(game):
    return Minor.objects.get(layer=draft(game), key="baden").pk


D, V = {"layer_id": draft}, {"layer_id": version}
MINORS = {**D, "table": "minors"}
BADEN = {**MINORS, "row": baden}
ROUTES = [
    ("variants:workshop", "get", {}, None, ACCOUNTS),
    ("variants:new_variant", "get", {}, None, ACCOUNTS),
    ("variants:new_house_rules", "get", {}, None, ACCOUNTS),
    ("variants:draft", "get", D, None, OWNER),
    ("variants:draft", "get", V, None, ACCOUNTS),
    ("variants:heading", "get", D, None, OWNER),
    ("variants:table", "get", MINORS, None, OWNER),
    ("variants:new_row", "get", MINORS, None, OWNER),
    ("variants:row", "get", BADEN, None, OWNER),
    ("api:drafts", "get", {}, None, API_ACCOUNTS),
    ("api:draft", "get", D, None, api_owner(200)),
    ("api:draft", "patch", D, {"name": "Renamed"}, api_owner(200)),
    ("api:draft", "patch", V, {"name": "Renamed"}, api_owner(404)),
    ("api:draft", "delete", D, None, api_owner(204)),
    ("api:draft", "delete", V, None, api_owner(204, 403)),
    ("api:publish", "post", D, None, api_owner(200)),
    ("api:revise", "post", V, None, api_owner(200, 403)),
    ("api:offer", "put", V, {"withdrawn": True}, api_owner(200, 403)),
    ("api:draft_rules", "get", D, None, api_owner(200)),
    ("api:draft_rule", "patch", {**D, "rule": "base.drift"}, {"on": False}, api_owner(200)),
    ("api:draft_rows", "get", MINORS, None, api_owner(200)),
    ("api:draft_rows", "post", MINORS, {"values": {"name": "Genoa"}}, api_owner(201)),
    ("api:draft_row", "patch", BADEN, {"values": {"infantry": 2}}, api_owner(200)),
    ("api:draft_row", "delete", BADEN, None, api_owner(204)),
    ("api:restore_row", "post", BADEN, None, api_owner(204)),
]
