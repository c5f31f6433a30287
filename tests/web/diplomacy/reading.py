"""Reads a power's diplomacy as its player does."""

import html
import re

from tests.driver import Api, browser

PLAYERS = {"france": "fran", "austria": "otto"}


def relation(game, power, other, by=None, **query):
    answer = Api(by or PLAYERS[power]).read(f"{game.api}seats/{power}/relations/{other}/", **query)
    assert answer.status_code == 200, answer.json()
    return answer.json()


def page(game, power, tail, by=None):
    answer = browser(by or PLAYERS[power]).get(f"{game.url}powers/{power}/{tail}")
    assert answer.status_code == 200
    return answer


def words(answer):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", answer.text)).split())


def follow(answer, label):
    (address,) = re.findall(rf'href="([^"]+)">{re.escape(html.escape(label))}</a>', answer.text)
    return answer.client.get(html.unescape(address), follow=True)


def strike(game, power, to, *terms):
    deal = game.do("deal.offer", power=power, to=to, terms=list(terms)).seq
    game.do("deal.answer", power=to, deal=str(deal), accept=True)
