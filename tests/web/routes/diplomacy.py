from tests.web.routes.roles import FRANCE, THE_SEAT

WITH_AUSTRIA = {**FRANCE, "other": "austria"}
ROUTES = [
    ("players:diplomacy", "get", FRANCE, None, THE_SEAT),
    ("players:other_power", "get", WITH_AUSTRIA, None, THE_SEAT),
    ("players:briefing", "get", FRANCE, None, THE_SEAT),
]
