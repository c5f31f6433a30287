"""Uses the pages of deals as a browser without JavaScript would, by what the buttons say."""

import re
from html import unescape

from django.utils.html import strip_tags

from tests.driver import browser
from tests.web.forms import Form

ALLIANCE = {"type": "alliance.offer", "power": "britain", "to": "austria"}
SUBSIDY = {"type": "subsidy", "from": "britain", "to": "austria", "amount": 10, "quarters": 2}
PROMISE = {"type": "promise", "power": "austria", "to": "britain", "text": "To hold <b>Mantua</b>", "by": "1796-08"}


def offer(game, *terms, by="bess", power="britain", to="austria", **more):
    return str(game.do("deal.offer", by=by, power=power, to=to, terms=list(terms), **more).seq)


def strike(game, *terms):
    deal = offer(game, *terms)
    game.do("deal.answer", by="otto", power="austria", deal=deal, accept=True)
    return deal


def composer(game, name="bess", query="to=austria"):
    return browser(name).get(f"{game.url}do/deal.offer/?{query}")


def plain(html):
    return " ".join(unescape(strip_tags(html)).split())


def words(page):
    return plain(page.text.partition("<main")[2].partition(">")[2].partition("</main>")[0])


def side(page, power):
    return re.search(rf'<section id="side-{power}".*?</section>', page.text, re.DOTALL)[0]


def additions(page, power):
    """Answers the value of each of a side's buttons, by its label."""
    found = re.findall(r'<button name="add" value="([^"]+)".*?</span>(.*?)</button>', side(page, power))
    return {plain(label): value for value, label in found}


def send(page, step=None, **values):
    """Sends the composer. `Form` keeps one value for each name, and the parties and the terms have several."""
    several = {name: re.findall(rf'name="{name}" value="([^"]+)"', page.text) for name in ("to", "term")}
    return Form(page).send(step, **{**several, **{name.replace("__", "-"): value for name, value in values.items()}})


def add(page, power, label, **values):
    return send(page, add=additions(page, power)[label], **values)


def marked(page):
    """Answers the words of each term that is marked as refused, by its number."""
    found = re.findall(
        r'id="term-(\d+)" class="term refused".*?class="errorlist[^>]*>(.*?)</(?:p|ul)>', page.text, re.S
    )
    return {int(number): plain(error) for number, error in found}


def press(page, label, **values):
    for number, form in enumerate(re.findall(r"<form.*?</form>", page.text, re.DOTALL)):
        for name, value, says in re.findall(r'<button[^>]*name="(\w+)" value="(\w+)">(.*?)</button>', form, re.DOTALL):
            if plain(says) == label:
                return Form(page, number).send(**{name: value}, **values)
    raise AssertionError(f"No button says {label}.")


def follow(page, label):
    links = re.findall(r'<a [^>]*href="([^"]+)"[^>]*>(.*?)</a>', page.text, re.DOTALL)
    address = next(unescape(address) for address, says in links if plain(says) == label)
    return page.client.get(address, follow=True)
