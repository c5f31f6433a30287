LISTS = {
    "primary": [{"id": "aurora", "text": "End highest on the status track"}, {"id": "borealis", "text": "Hold Vienna"}],
    "secondary": [{"id": "cygnus", "text": "Never surrender"}, {"id": "draco", "text": "Control Malta"}],
    "tertiary": [{"id": "eridanus", "text": "End at peace"}, {"id": "fornax", "text": "End at war with Britain"}],
}
FIRST = {"primary": "aurora", "secondary": "cygnus", "tertiary": "eridanus"}
SECOND = {"primary": "borealis", "secondary": "draco", "tertiary": "fornax"}


def with_lists(game):
    game.seat(france="fran", austria="otto").do("victory.lists", **LISTS)
    return game


def seal(game, by="fran", power="france", choice=FIRST, **more):
    return game.do("envelope.seal", by=by, power=power, **choice, **more)


def vote(game, **votes):
    round = str(game.do("council.call").seq)
    for power, choice in votes.items():
        game.do("answer.vote", round=round, power=power, vote=choice)
    return game.do("round.open", round=round, without_the_rest=True)


def judge(game, power, *met):
    game.do("envelope.open", power=power)
    return game.do("council.verdict", power=power, **{tier: tier in met for tier in LISTS})
