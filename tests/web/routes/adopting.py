from tests.web.routes.roles import GAME_MASTER, C

ROUTES = [("console:adopt", "get", C, None, GAME_MASTER)]
