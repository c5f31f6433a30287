from tests.web.routes.roles import GAME_MASTER, IN, C

# These are the answers without a picture. Those with one are in tests/web/board/own/.
NO_TILE = {**C, "id": "0" * 32, "level": 0, "column": 0, "row": 0}
NO_PICTURE = (404, 403, 403, 404, IN)
API_NO_PICTURE = (404, 403, 403, 404, 401)

ROUTES = [
    ("players:own_board", "get", C, None, GAME_MASTER),
    ("players:own_board", "post", C, {}, (400, 403, 403, 404, IN)),
    ("players:own_board_pins", "post", C, {}, NO_PICTURE),
    ("players:unpin_own_board", "post", C, {}, NO_PICTURE),
    ("players:remove_own_board", "post", C, {}, NO_PICTURE),
    ("players:own_board_tile", "get", NO_TILE, None, (404, 404, 404, 404, IN)),
    ("api:own_board", "post", C, {}, (415, 403, 403, 404, 401)),
    ("api:own_board", "delete", C, None, API_NO_PICTURE),
    ("api:own_board_pins", "post", C, {"pins": []}, API_NO_PICTURE),
    ("api:own_board_pins", "put", C, {"pins": []}, API_NO_PICTURE),
    ("api:own_board_pin", "delete", {**C, "id": "paris"}, None, API_NO_PICTURE),
    ("api:own_board_tile", "get", NO_TILE, None, (404, 404, 404, 404, 401)),
]
