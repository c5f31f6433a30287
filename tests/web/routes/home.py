from tests.web.routes.roles import FRANCE

ROUTES = [("api:news", "get", FRANCE, None, (200, 200, 404, 404, 401))]
