from tests.web.routes.roles import MEMBERS, C

ROUTES = [
    ("players:board", "get", C, None, MEMBERS),
    ("players:board_screen", "get", C, None, MEMBERS),
    ("players:board_scene", "get", C, None, MEMBERS),
    ("players:board_plate", "get", C, None, MEMBERS),
    ("players:board_hand", "get", C, None, MEMBERS),
    ("players:board_hand", "post", C, {"gesture": "undo"}, MEMBERS),
    ("players:turn_draft_mark", "get", C, None, MEMBERS),
]
