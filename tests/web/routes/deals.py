from tests.web.routes.roles import FRANCE, GO, IN, MEMBERS, THE_SEAT, C

PROMISE = {"type": "promise", "power": "france", "to": "spain", "text": "To keep the peace", "by": "1797-01"}


def an_offer(game):
    return game.do("deal.offer", by="fran", power="france", to="spain", terms=[PROMISE]).seq


ROUTES = [
    ("players:deals", "get", FRANCE, None, THE_SEAT),
    ("players:deal", "get", {**C, "deal": an_offer}, None, THE_SEAT),
    ("players:offer_deal", "get", C, None, MEMBERS),
    ("players:offer_deal", "post", C, {"power": "france", "invite": "spain"}, THE_SEAT),
    ("players:act", "get", {**C, "type": "deal.answer"}, None, (GO, GO, GO, 404, IN)),
    ("players:act", "get", {**C, "type": "promise.answer"}, None, (GO, GO, GO, 404, IN)),
]
