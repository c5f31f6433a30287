"""Campaigns that differ only in the others' secrets give Austria the same diplomacy, briefing and front page."""

from tests.driver import POWERS, Api, browser
from tests.web.diplomacy.reading import strike, words


def play(start, amount, partner, text):
    game = start(house_rules=["nebo"]).seat(france="fran", austria="otto")
    game.do("settings", open_access=False)
    game.do("gift", from_="france", to="spain", amount=amount)
    game.do("access.grant", power="france", to=partner)
    promise = {"type": "promise", "power": "france", "to": partner, "text": text, "by": "1796-07"}
    strike(game, "france", partner, promise)
    game.do("deal.offer", power=partner, to="france", terms=[promise])
    return game


def seen(game, name, power):
    tails = ["diplomacy/", "briefing/", *(f"diplomacy/{other}/" for other in POWERS if other != power)]
    pages = browser(name)
    api = Api(name)
    found = {tail: words(pages.get(f"{game.url}powers/{power}/{tail}")) for tail in tails}
    for tail in ("relations/", "briefing/", "relations/spain/", "relations/turkey/"):
        found[f"api/{tail}"] = api.read(f"{game.api}seats/{power}/{tail}").json()
    awaited = api.read("awaiting/").json()["results"]
    found["awaiting"] = [(each["text"], each["answers"]) for each in awaited if each["campaign"] == game.id]
    return found


def test_only_the_parties_can_tell_them_apart(start):
    first = play(start, 1, "spain", "Gibraltar")
    second = play(start, 2, "turkey", "The Crimea")

    assert seen(first, "otto", "austria") == seen(second, "otto", "austria")
    assert seen(first, "gm", "austria")["diplomacy/france/"] == seen(second, "gm", "austria")["diplomacy/france/"]
    assert "Gibraltar" in seen(first, "fran", "france")["diplomacy/spain/"]

    for game in (first, second):
        game.do("settings", game_master_sees_all=False)
    assert seen(first, "gm", "france") == seen(second, "gm", "france")
