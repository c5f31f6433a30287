"""Makes and answers deals, in few words. Each power is played by its own player."""

from tests.rules.turn_taking import PLAYERS, act

BARGAINERS = ("austria", "britain", "france", "prussia")


def seat_bargainers(game):
    return game.seat(**{power: PLAYERS[power] for power in BARGAINERS})


def gift(giver, to, amount):
    return {"type": "gift", "from": giver, "to": to, "amount": amount}


def subsidy(giver, to, amount, quarters=2):
    return {"type": "subsidy", "from": giver, "to": to, "amount": amount, "quarters": quarters}


def alliance(power, to):
    return {"type": "alliance.offer", "power": power, "to": to}


def promise(power, to, text="To march on the Rhine", by="1796-09"):
    return {"type": "promise", "power": power, "to": to, "text": text, "by": by}


def offer(game, power, to, *terms, **more):
    return str(act(game, "deal.offer", power, to=to, terms=list(terms), **more).seq)


def answer(game, power, deal, accept=True, **more):
    return act(game, "deal.answer", power, deal=deal, accept=accept, **more)


def strike(game, power, to, *terms):
    return answer(game, to, offer(game, power, to, *terms))


def on_the_table(game):
    """Answers the stored state without the offers, to show that nothing else has moved."""
    return {name: rows for name, rows in game.campaign.state.items() if name != "deals"}
