from tests.web.routes.roles import API_MEMBERS, GO, IN, MEMBERS, C

# Who reads a real letter is in tests/letters/.
TO_SPAIN = {**C, "thread": "france,spain"}
TO_THE_TABLE = {**C, "thread": "table"}
REPLY = {"sender": "france", "text": "Hello"}
LETTER = {"from": "france", "to": ["spain"], "text": "Hello"}

ROUTES = [
    ("players:letters", "get", C, None, MEMBERS),
    ("players:write_letter", "get", C, None, (GO, 200, 200, 404, IN)),
    ("players:write_letter", "post", C, {**REPLY, "to": "spain"}, (200, GO, 200, 404, IN)),
    ("players:thread", "get", TO_SPAIN, None, (404, 200, 404, 404, IN)),
    ("players:thread", "post", TO_SPAIN, REPLY, (404, GO, 404, 404, IN)),
    ("players:thread", "get", TO_THE_TABLE, None, MEMBERS),
    ("players:thread", "post", TO_THE_TABLE, {**REPLY, "sender": "game master"}, (GO, 200, 200, 404, IN)),
    ("players:open_letters", "post", C, {"agrees": "yes"}, (GO, GO, GO, 404, IN)),
    ("api:letters", "get", C, None, API_MEMBERS),
    ("api:letters", "post", C, LETTER, (403, 201, 403, 404, 401)),
    ("api:letters", "post", C, {**LETTER, "from": None, "to": "table"}, (201, 403, 403, 404, 401)),
    ("api:threads", "get", C, None, API_MEMBERS),
    ("api:letters_read", "post", C, {"letter": "0" * 32}, (404, 404, 404, 404, 401)),
    ("api:letters_opening", "get", C, None, API_MEMBERS),
    ("api:letters_opening", "put", C, {"agree": True}, (422, 422, 422, 404, 401)),
]
