from tests.web.routes.roles import ANYONE, API_MEMBERS, MEMBERS, C

UNSHARED = (404,) * 5

ROUTES = [
    ("players:gazette", "get", C, None, MEMBERS),
    ("players:pulse", "get", C, None, MEMBERS),
    ("players:public_gazette", "get", C, None, UNSHARED),
    ("players:public_pulse", "get", C, None, UNSHARED),
    ("players:public_gazette", "get", {"campaign_id": "shared"}, None, ANYONE),
    ("players:public_pulse", "get", {"campaign_id": "shared"}, None, ANYONE),
    ("api:gazette", "get", C, None, API_MEMBERS),
]
