from tests.driver import account
from tests.web.routes.roles import ACCOUNTS, ANYONE, API_ACCOUNTS, IN
from variants.models import Layer

OWNER = (200, 404, 404, 404, 404)
API_OWNER = (200, 404, 404, 404, 401)


def draft(game):
    """It has no dates, so that its check ends at once."""
    return Layer.objects.get_or_create(slug="our-begun", kind="variant", name="Begun", owner=account("gm"))[0].pk


def nebo(game):
    return Layer.objects.get(slug="nebo").pk


ROUTES = [
    ("variants:import", "get", {}, None, ACCOUNTS),
    ("variants:check", "get", {"layer_id": draft}, None, (200, 404, 404, 404, IN)),
    *((f"variants:{name}", "get", {"layer_id": draft}, None, OWNER) for name in ("compare", "booklet", "export")),
    *((f"variants:{name}", "get", {"layer_id": nebo}, None, ANYONE) for name in ("compare", "booklet", "export")),
    ("api:variant_import", "post", {}, {}, (400, 400, 400, 400, 401)),
    ("api:variant_check", "get", {"layer_id": draft}, None, API_OWNER),
    ("api:variant_export", "get", {"layer_id": draft}, None, API_OWNER),
    ("api:variant_compare", "get", {"layer_id": draft}, None, (400, 404, 404, 404, 401)),
    ("api:variant_booklet", "get", {"layer_id": draft}, None, (422, 404, 404, 404, 401)),
    ("api:variant_booklet", "get", {"layer_id": nebo}, None, API_ACCOUNTS),
]
