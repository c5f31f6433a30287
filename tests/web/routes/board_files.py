from tests.web.routes.roles import API_MEMBERS, MEMBERS, C

# Named in another way than C, so that not every pair of twin campaigns paints it. Its SVG is drawn from the same sheet.
PAINTED = {"campaign_id": lambda game: game.id}

ROUTES = [
    ("players:board_svg", "get", C, None, MEMBERS),
    ("players:board_png", "get", PAINTED, None, MEMBERS),
    ("api:board", "get", C, None, API_MEMBERS),
    ("api:board_svg", "get", C, None, API_MEMBERS),
    ("api:board_png", "get", PAINTED, None, API_MEMBERS),
]
