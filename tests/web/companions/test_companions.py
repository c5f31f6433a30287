"""What the club's other games share with Empires in Arms, and what they do not."""

import pytest
from django.urls import reverse

from eia_campaign.engine.refusals import Impossible, NotYours
from eia_campaign.ledger.commands.base import available
from eia_campaign.rules.companions.aid import AIDS
from tests.driver import Api, Game, browser
from tests.web.routes import TABLE
from tests.web.routes.roles import FRANCE, C
from variants.companions import catalogue, catalogues


def everything(slug, without=""):
    """As many options as can be used together."""
    chosen = []
    for rule, entry in catalogue(slug).options.items():
        clashes = set(entry.not_with) | {each for each in chosen if rule in catalogue(slug).options[each].not_with}
        chosen += [rule] if set(entry.needs) <= set(chosen) and clashes.isdisjoint(chosen) and rule != without else []
    return chosen


@pytest.mark.parametrize(("slug", "without"), [("cov", ""), ("cov", "cov.french-victory"), ("hre", "")])
def test_every_route_and_every_form_answers_for_a_companion_game(record, slug, without):
    game = record(slug, *everything(slug, without)).seat(france="fran")
    gm, api = browser("gm"), Api("gm")
    for name, method, arguments, body, _ in TABLE:
        if arguments in (C, FRANCE) and method in ("get", "put"):
            path = reverse(name, kwargs=arguments | {"campaign_id": game.id})
            client = api if name.startswith("api:") else gm
            assert getattr(client, method)(path, body, content_type="application/json").status_code < 500
    for type in available(game.campaign):
        assert gm.get(f"{game.url}do/{type}/").status_code == 200, type
    assert browser("fran").get(f"{game.url}powers/france/").url == f"{game.url}table/"


def test_every_rule_has_its_row_in_the_reference():
    assert {entry.rule for game in catalogues().values() for entry in game.entries} == AIDS.keys()


def test_the_two_kinds_of_game_keep_their_commands_and_pages_apart(record, game):
    with pytest.raises(Impossible):
        record("hre").do("clock.set", pace="phases")
    with pytest.raises(Impossible):
        game.do("turn.end")
    for path in (game.url, f"{game.url}do/", "/calculators/", "/variants/", "/campaigns/new/"):
        assert not [name for name in ("Vienna", "Holy Roman", "Spain's bonus") if name in browser("gm").get(path).text]


def test_anyone_seated_records_a_step_and_only_the_keeper_rewinds_or_reverses(record):
    game = record("hre").seat(france="fran")
    scored = game.do("points.score", by="fran", power="spain", points=3).seq
    ended = game.do("turn.end", by="fran").seq
    with pytest.raises(NotYours):
        game.do("rewind", by="fran", to_seq=1, reason="Mine")
    with pytest.raises(Impossible, match="rewind"):
        game.reverse(ended)
    game.score(spain=2)
    game.reverse(scored)
    assert (game.state()["turn"], game.points["spain"]) == (2, 2)

    game.do("game.end")
    with pytest.raises(Impossible, match="over"):
        game.score(spain=1)
    game.rewind(scored)
    assert (game.state()["turn"], game.points["spain"]) == (1, 3)


def test_a_record_is_started_exported_and_imported_by_a_program(db):
    api = Api("gm")
    assert api.send("games/hre/", {"name": "Friday", "options": ["hre.nothing"]}).status_code == 400
    game = Game(api.send("games/hre/", {"name": "Friday", "options": ["hre.ground"]}).json()["id"])
    game.do("hre.ground", attacker="france", defender="spain")
    game.do("turn.end")

    copy = api.send("campaigns/import/", api.read(f"{game.api}export/").json()).json()
    assert (copy["game"], copy["month"], Game(copy["id"]).state()) == ("hre", None, game.state())
    assert api.read(f"{game.api}dice/").json()["batches"][0]["rolls"][0]["verdict"] == "confirmed"
