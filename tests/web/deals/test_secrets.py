"""Two campaigns that differ only in what a viewer may not know give him the same pages of deals."""

import re

from tests.driver import POWERS, browser
from tests.web.deals.bargaining import ALLIANCE, PROMISE, SUBSIDY, add, composer, offer, send, strike, words
from tests.web.outlets import NOISE


def as_seen(game, page):
    text = re.sub(rf"(campaigns(?:/|%2F)){game.id}\b", r"\1", page.get("Location", "") + page.text)
    return page.status_code, NOISE.sub("", text)


def everything_about_deals(game, name, power):
    paths = [f"powers/{each}/deals/" for each in POWERS]
    paths += [f"letters/threads/{thread}/" for thread in ("table", "austria,britain", "britain,france")]
    for key in range(game.seq - 3, game.seq + 2):
        for each in (power, "britain"):
            paths += [f"deals/{key}/?power={each}", f"do/deal.offer/?power={each}&to=austria&replaces={key}"]
            paths += [f"do/deal.answer/?power={each}&deal={key}", f"do/promise.answer/?power={each}&promise={key}"]
    client = browser(name)
    return {path: as_seen(game, client.get(game.url + path)) for path in paths}


def test_a_third_party_and_a_game_master_without_sight_learn_nothing(start):
    first, second = (start().seat(britain="bess", austria="otto", france="fran", spain="gm") for _ in range(2))
    for game in (first, second):
        game.do("settings", game_master_sees_all=False)
    strike(first, SUBSIDY, PROMISE)
    offer(first, SUBSIDY)
    for _ in range(3):
        offer(second, PROMISE | {"to": "russia"}, by="otto", power="austria", to="russia")

    for name, power in (("fran", "france"), ("gm", "spain")):
        assert everything_about_deals(first, name, power) == everything_about_deals(second, name, power)
    assert "Subsidies" in words(browser("otto").get(f"{first.url}powers/austria/deals/"))


def test_no_preview_tells_what_the_other_side_can_afford(start):
    def previews(austrias_money):
        game = start().seat(britain="bess", austria="otto")
        game.do("relation.set", power="britain", other="austria", relation="peace", reason="For the test")
        game.adjust("austria", money=austrias_money)
        draft = send(add(composer(game), "austria", "Money now"), "preview", term1__amount="200")
        deal = offer(game, ALLIANCE, {"type": "gift", "from": "austria", "to": "britain", "amount": 200})
        ours, theirs = (browser(name).get(f"{game.url}deals/{deal}/") for name in ("bess", "otto"))
        assert "Austria gives $200 to Britain" in words(draft)
        return [as_seen(game, draft), as_seen(game, ours)], words(theirs)

    poor, told_poor = previews(1)
    rich, told_rich = previews(500)

    assert poor == rich
    assert "Austria cannot pay that much." in told_poor
    assert "cannot pay" not in told_rich
