from tests.driver import account
from tests.web.routes.roles import IN
from variants.models import Layer, OwnRule

OWNER = (200, 404, 404, 404, IN)


def rule(game):
    layer, _ = Layer.objects.get_or_create(slug="own-rules", name="Ours", kind="house_rules", owner=account("gm"))
    return OwnRule.objects.get_or_create(layer=layer, key="storms", name="Storms", source="Own rule")[0]


DRAFT = {"layer_id": lambda game: rule(game).layer_id}
RULE = {**DRAFT, "rule_id": lambda game: rule(game).pk}

ROUTES = [
    ("variants:own_rules", "get", DRAFT, None, OWNER),
    ("variants:own_rule_new", "get", DRAFT, None, OWNER),
    ("variants:own_rule_new", "post", DRAFT, {"name": "Fog"}, OWNER),
    ("variants:own_rule", "get", RULE, None, OWNER),
    ("variants:own_rule_delete", "get", RULE, None, OWNER),
    ("variants:own_rule_delete", "post", RULE, {}, (302, 404, 404, 404, IN)),
    ("api:draft_own_rules", "get", DRAFT, None, (200, 404, 404, 404, 401)),
    ("api:draft_own_rules", "post", DRAFT, {"values": {"name": "Fog"}}, (201, 404, 404, 404, 401)),
    ("api:draft_own_rule", "patch", {**DRAFT, "row": "storms"}, {"values": {"name": "Fog"}}, (200, 404, 404, 404, 401)),
    ("api:draft_own_rule", "delete", {**DRAFT, "row": "storms"}, None, (204, 404, 404, 404, 401)),
]
