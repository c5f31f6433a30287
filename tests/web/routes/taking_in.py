from tests.web.routes.roles import GAME_MASTER, C

ROUTES = [
    ("console:take_in", "get", C, None, GAME_MASTER),
    ("console:take_in", "post", C, {"step": "preview"}, GAME_MASTER),
]
