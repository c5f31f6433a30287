"""Reads a campaign's quarterly sheets as a program would."""

from tests.driver import Api


def sheet(game, name, **query):
    results = Api("gm").read(f"{game.api}quarter/", **query).json()["results"]
    (found,) = [each for each in results if each["account"] == name]
    return found


def lines(game, name, **query):
    return {
        line["key"]: (line["money"], line["manpower"])
        for line in sheet(game, name, **query)["lines"]
        if line["money"] != 0 or line["manpower"]
    }


def money_on(game, name, key, **query):
    return lines(game, name, **query).get(key, (0, 0))[0]


def text_of(game, name, key):
    return next(line["text"] for line in sheet(game, name)["lines"] if line["key"] == key)


def position(game):
    member = game.member()
    return member.game.position(member.state)
