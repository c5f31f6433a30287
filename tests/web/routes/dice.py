from tests.web.routes.roles import API_MEMBERS, MEMBERS, C

ROUTES = [
    ("players:dice", "get", C, None, MEMBERS),
    ("players:dice_download", "get", C, None, MEMBERS),
    ("api:dice", "get", C, None, API_MEMBERS),
    ("api:shown", "get", C, None, API_MEMBERS),
]
