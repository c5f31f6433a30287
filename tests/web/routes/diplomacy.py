from tests.web.routes.roles import API_ACCOUNTS, FRANCE, THE_SEAT

WITH_AUSTRIA = {**FRANCE, "other": "austria"}
API_SEAT = (200, 200, 404, 404, 401)
ROUTES = [
    ("players:diplomacy", "get", FRANCE, None, THE_SEAT),
    ("players:other_power", "get", WITH_AUSTRIA, None, THE_SEAT),
    ("players:briefing", "get", FRANCE, None, THE_SEAT),
    ("api:relations", "get", FRANCE, None, API_SEAT),
    ("api:relation", "get", WITH_AUSTRIA, None, API_SEAT),
    ("api:briefing", "get", FRANCE, None, API_SEAT),
    ("api:awaiting", "get", {}, None, API_ACCOUNTS),
]
