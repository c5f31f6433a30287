"""The cast, and the answers that they commonly get."""

ROLES = ("gm", "fran", "otto", "zed", None)  # game master, the seat's player, another player, an outsider, nobody
IN = "sign in"  # sent to the sign-in page
GO = 302  # sent on to another page

ANYONE = (200, 200, 200, 200, 200)
ACCOUNTS = (200, 200, 200, 200, IN)
MEMBERS = (200, 200, 200, 404, IN)
THE_SEAT = (200, 200, 404, 404, IN)
GAME_MASTER = (200, 403, 403, 404, IN)
HOST = (404, 404, 404, 404, IN)
API_ACCOUNTS = (200, 200, 200, 200, 401)
API_MEMBERS = (200, 200, 200, 404, 401)

C = {"campaign_id": "campaign"}
FRANCE = {**C, "power": "france"}
NOTE = {"type": "note", "power": "france", "text": "Hello"}
