from tests.web.routes.roles import ACCOUNTS, API_ACCOUNTS, GO, IN, MEMBERS, C

NO_FIGURES = {"format": "eia-figures", "version": 1, "figures": {}}

ROUTES = [
    ("players:plan", "get", C, None, MEMBERS),
    ("players:plan", "post", C, {"power": "france"}, (GO, GO, 403, 404, IN)),
    ("console:my_figures", "get", {}, None, ACCOUNTS),
    ("api:my_figures", "get", {}, None, API_ACCOUNTS),
    ("api:my_figures", "post", {}, NO_FIGURES, API_ACCOUNTS),
]
