from tests.web.routes.roles import ACCOUNTS, API_MEMBERS, MEMBERS, C

ROUTES = [
    ("console:export", "get", C, None, MEMBERS),
    ("console:import", "get", {}, None, ACCOUNTS),
    ("api:export", "get", C, None, API_MEMBERS),
    ("api:import", "post", {}, {}, (400, 400, 400, 400, 401)),
]
