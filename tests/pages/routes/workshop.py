from tests.driver import account
from tests.pages.routes.roles import IN
from variants.models import Layer

OWNER = (200, 404, 404, 404, IN)


def draft(game):
    return Layer.objects.get_or_create(slug="our-own", kind="variant", name="Ours", owner=account("gm"))[0].pk


ROUTES = [
    ("variants:draft", "get", {"layer_id": draft}, None, OWNER),
    ("variants:table", "get", {"layer_id": draft, "table": "leaders"}, None, OWNER),
]
