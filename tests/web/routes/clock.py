from tests.web.routes.roles import API_MEMBERS, FRANCE, GO, IN, MEMBERS, C

ROUTES = [
    ("players:clock", "get", C, None, MEMBERS),
    ("players:ready", "post", FRANCE, {"ready": ""}, (GO, GO, 403, 404, IN)),
    ("players:orders", "get", FRANCE, None, (403, 200, 403, 404, IN)),
    ("players:deputy", "get", FRANCE, None, (404, 404, 404, 404, IN)),
    ("players:deputy_answer", "get", {**FRANCE, "type": "war.answer"}, None, (404, 404, 404, 404, IN)),
    ("api:clock", "get", C, None, API_MEMBERS),
    ("api:ready", "put", FRANCE, {"ready": True}, (422, 422, 403, 404, 401)),
    ("api:orders", "get", FRANCE, None, (403, 200, 403, 404, 401)),
    ("api:orders", "put", FRANCE, {"deputy": "zed"}, (403, 200, 403, 404, 401)),
    ("api:deputy", "get", FRANCE, None, (404, 404, 404, 404, 401)),
]
