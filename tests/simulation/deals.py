"""The table's deals. They draw on a random stream of their own."""

from tests.driver import POWERS
from tests.rules.dealing import alliance, gift, promise, subsidy
from tests.simulation.answers import due


def bargain(table):
    """Most offers are answered at once. The rest wait for another month, or lapse."""
    rng = table.bargaining
    if not table.done["promise.answer"] or rng.random() < 0.25:
        power, to = rng.sample(POWERS, 2)
        terms = [promise(to, power, by=str(table.position.month))]
        more = [gift(power, to, rng.randint(1, 8)), subsidy(power, to, rng.randint(1, 4), rng.randint(1, 3))]
        if not table.position.at_war(power, to):
            more += [alliance(power, to), {"type": "access.grant", "power": to, "to": power}]
        terms += rng.sample(more, rng.randint(0, 2))
        table.do("deal.offer", power, power=power, to=to, terms=terms)
    for item in due(table, "deal"):
        if rng.random() < 0.8:
            accept, decline = item.answers
            tap(table, accept if rng.random() < 0.8 else decline)


def see_to_promises(table):
    for item in due(table, "promise"):
        if table.bargaining.random() < 0.8:
            tap(table, table.bargaining.choice(item.answers))


def tap(table, answer):
    table.do(answer.type_name, answer.power, **answer.fields)
