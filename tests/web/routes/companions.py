from tests.rules.companion import Record
from tests.web.routes.roles import ACCOUNTS, ANYONE, API_ACCOUNTS, IN, MEMBERS

RECORD = {"campaign_id": lambda game: Record.of("hre").seat(france="fran", austria="otto").id}

ROUTES = [
    ("companions:index", "get", {}, None, ANYONE),
    ("companions:reference", "get", {"slug": "hre"}, None, ANYONE),
    ("companions:picker", "get", {"slug": "hre"}, None, ACCOUNTS),
    ("companions:table", "get", RECORD, None, MEMBERS),
    ("companions:table", "get", {"campaign_id": "shared"}, None, (404, 404, 404, 404, IN)),
    ("companions:in_force", "get", RECORD, None, MEMBERS),
    ("api:games", "get", {}, None, API_ACCOUNTS),
    ("api:records", "post", {"slug": "hre"}, {"name": "Friday"}, (201, 201, 201, 201, 401)),
]
